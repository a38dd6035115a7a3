// Package growthtest lets a test tell linear work from quadratic work. It measures
// memory in place of time, which a busy machine would blur.
package growthtest

import "runtime"

// AllocatedBy is how many bytes work allocates. No other test may run meanwhile.
func AllocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
