// Package protect finds out which harms the settings let through, and makes the rules that stop them.
package protect
