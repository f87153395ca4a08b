package inspect

// budget limits the work that the length of a line does not: loops, globs, variables and text that is run as code.
// Half of it is kept from loops and globs, so that wide ones leave enough to follow the commands after them.
type budget struct{ left, reserved int }

// budgetFor returns the budget of a call, which grows with its line.
func budgetFor(line string) budget {
	const least, perByte = 1 << 17, 8
	half := least + perByte*len(line)
	return budget{left: 2 * half, reserved: half}
}

// spend takes from the budget, and reports whether there was enough.
func (b *budget) spend(units int) bool {
	if units > b.left {
		return false
	}
	b.left -= units
	return true
}

// spendUnreserved is spend for globs and repeats. It leaves the reserved half alone.
func (b *budget) spendUnreserved(units int) bool {
	return units <= b.left-b.reserved && b.spend(units)
}
