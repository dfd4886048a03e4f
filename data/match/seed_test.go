package match

import "flag"

// The same cases on every run, unless -rapid.seed names others.
func init() { _ = flag.Set("rapid.seed", "1") }
