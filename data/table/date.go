package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

var (
	// timeOfDay matches the clock and the zone after a date.
	timeOfDay  = regexp.MustCompile(`(?i)(,? +|t)(at )?([上下]午 ?)?\d{1,2}:\d\d.*$`)
	dateBreaks = regexp.MustCompile(`[\s,./年月日-]+`)
	serialDay  = regexp.MustCompile(`^[2-7]\d{4}([.,]\d+)?$`)

	// The layouts are of a date whose parts have been joined by spaces.
	dateLayouts = []string{
		"2006 1 2", "20060102", "1 2 2006", "2 1 2006", "1 2 06", "2 1 06",
		"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 Jan 06",
	}
)

// Days returns each day that a cell could mean, at midnight UTC: one for
// 2027-03-04, two for 3/4/2027, and none if it is not a date. A time of day is dropped.
func Days(cell string) []time.Time {
	cell = norm.NFKC.String(cell)
	if serialDay.MatchString(cell) { // as a workbook holds it
		days, _ := strconv.Atoi(cell[:5])
		return []time.Time{time.Date(1899, 12, 30+days, 0, 0, 0, 0, time.UTC)}
	}
	parts := strings.TrimSpace(dateBreaks.ReplaceAllString(timeOfDay.ReplaceAllString(cell, ""), " "))
	var days []time.Time
	for _, layout := range dateLayouts {
		if day, err := time.Parse(layout, parts); err == nil && !slices.ContainsFunc(days, day.Equal) {
			days = append(days, day)
		}
	}
	return days
}
