//go:build release

package templates

import _ "embed" // for the script

// ECharts is the pinned release of that script, which `make dist` copies here from npm.
//
//go:embed echarts.min.txt
var ECharts []byte
