package inspect

// budget limits the work that the length of a line does not: loops, globs, variables and text that is run as code.
// Half of it is kept from loops and globs, so that wide ones leave enough to follow the commands after them.
type budget struct{ left, reserved int }

// grow gives the budget its share for a text of the call.
func (b *budget) grow(text string) {
	const least, perByte = 1 << 17, 8
	half := least + perByte*len(text)
	b.left, b.reserved = b.left+2*half, b.reserved+half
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
