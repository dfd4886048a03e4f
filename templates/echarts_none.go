//go:build !release

package templates

// ECharts is empty in a build from source, whose reports link to the script instead.
var ECharts []byte
