// Package bench measures the built program beside peers and floors. Run it
// with `make bench`. It reports ratios and asserts nothing about time.
package bench
