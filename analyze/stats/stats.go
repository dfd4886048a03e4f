// Package stats computes intervals and tests for clustered binary outcomes. It
// knows nothing of shops.
//
// The cluster, not the trial, is the unit of inference: repeats of one cluster
// are not independent. docs/statistics.md gives each formula and its limits.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

const z = 1.959963984540054

// Alpha is the level of every test and the complement of every interval.
const Alpha = 0.05

// A Cell is a kind of cluster: its number of trials, and its successes or its
// difference in successes.
type Cell struct{ Trials, Value int }

// A Sample counts clusters by kind, so that a million cost no more than ten.
type Sample map[Cell]int

// each visits the kinds in a fixed order, so that sums round the same way every time.
func (s Sample) each(visit func(trials, value, count float64)) {
	cells := make([]Cell, 0, len(s))
	for cell := range s {
		cells = append(cells, cell)
	}
	slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(a.Trials-b.Trials, a.Value-b.Value) })
	for _, cell := range cells {
		visit(float64(cell.Trials), float64(cell.Value), float64(s[cell]))
	}
}

// totals returns all trials, all values, and the size-weighted mean cluster size.
func (s Sample) totals() (trials, total, size float64) {
	s.each(func(m, x, count float64) { trials, total, size = trials+count*m, total+count*x, size+count*m*m })
	return trials, total, size / trials
}

// An Interval is an estimate with its approximate 95% limits.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Proportion is Wilson's interval on the effective sample size. One all-pass
// and one all-fail cluster enter the design effect, so that a perfect score is
// not treated as more clustered than a near-perfect one. It returns nil for an
// empty sample.
func Proportion(s Sample) *Interval {
	trials, successes, w := s.totals()
	if trials == 0 {
		return nil
	}
	p, q := successes/trials, (successes+w)/(trials+2*w)
	spread := w * w * (q*q + (1-q)*(1-q))
	s.each(func(m, x, count float64) { spread += count * (x - m*q) * (x - m*q) })
	n := trials / min(max(spread/((trials+2*w)*q*(1-q)), 1), w)
	centre, half := n*p+z*z/2, z*math.Sqrt(n*p*(1-p)+z*z/4)
	interval := &Interval{p, (centre - half) / (n + z*z), (centre + half) / (n + z*z)}
	switch successes {
	case 0:
		interval.Low = 0
	case trials:
		interval.High = 1
	}
	return interval
}

// Difference is Bonett and Price's interval for a paired difference, on
// clusters. It returns nil for an empty sample.
func Difference(s Sample) *Interval {
	trials, net, w := s.totals()
	if trials == 0 {
		return nil
	}
	centre := net / (trials + 2*w)
	spread := 2 * w * w * (1 + centre*centre)
	s.each(func(m, d, count float64) { spread += count * (d - m*centre) * (d - m*centre) })
	half := z * math.Sqrt(spread) / (trials + 2*w)
	return &Interval{net / trials, max(centre-half, -1), min(centre+half, 1)}
}

// exactLimit is the most differing clusters, of unequal sizes, that are enumerated.
const exactLimit = 1000

// SignFlip returns the two-sided p-value of flipping each cluster's difference,
// and whether it is exact or a normal approximation.
func SignFlip(s Sample) (p float64, exact bool) {
	sizes, divisor, net, differing := map[int]int{}, 0, 0, 0
	for cell, count := range s {
		if size := max(cell.Value, -cell.Value); size > 0 && count > 0 {
			sizes[size] += count
			net, differing = net+count*cell.Value, differing+count
			for size != 0 {
				divisor, size = size, divisor%size
			}
		}
	}
	if net == 0 {
		return 1, true
	}
	var sum, squares int
	var steps []int
	for size, count := range sizes {
		step := size / divisor
		sum, squares = sum+count*step, squares+count*step*step
		if differing <= exactLimit {
			steps = append(steps, slices.Repeat([]int{step}, count)...)
		}
	}
	t := max(net, -net) / divisor
	cut := (sum - t) / 2
	switch {
	case len(sizes) == 1:
		return min(1, 2*mathext.RegIncBeta(float64(differing-cut), float64(cut+1), 0.5)), true
	case differing > exactLimit:
		return min(1, math.Erfc(float64(t-1)/math.Sqrt(2*float64(squares)))), false
	}
	slices.Sort(steps)
	chance := make([]float64, cut+1)
	chance[0] = 1
	for _, step := range steps {
		for total := cut; total >= 0; total-- {
			if total >= step {
				chance[total] += chance[total-step]
			}
			chance[total] /= 2
		}
	}
	for _, c := range chance {
		p += 2 * c
	}
	return min(p, 1), true
}

// Holm adjusts p-values for being tested together.
func Holm(ps []float64) []float64 {
	order := make([]int, len(ps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	adjusted, highest := make([]float64, len(ps)), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, ps[i]*float64(len(ps)-rank)))
		adjusted[i] = highest
	}
	return adjusted
}

// UpperBound is the one-sided 95% Clopper–Pearson limit for k of n, with n > 0.
func UpperBound(k, n int) float64 {
	switch k {
	case n:
		return 1
	case 0:
		return -math.Expm1(math.Log(Alpha) / float64(n))
	}
	return mathext.InvRegIncBeta(float64(k+1), float64(n-k), 1-Alpha)
}

// PassK is the chance that k trials drawn from a cluster all succeed, averaged
// over the clusters that have k trials.
func PassK(s Sample, k int) float64 {
	var sum, clusters float64
	s.each(func(m, x, count float64) {
		if m >= float64(k) {
			chance := 1.0
			for i := range k {
				chance *= max(x-float64(i), 0) / (m - float64(i))
			}
			sum, clusters = sum+count*chance, clusters+count
		}
	})
	return sum / max(clusters, 1)
}

// A Design is the assumptions under which a sample size is planned.
type Design struct {
	Difference  float64 `json:"difference"`  // the one to detect
	Discordance float64 `json:"discordance"` // the share of pairs that differ; at least Difference
	Correlation float64 `json:"correlation"` // of paired differences within a cluster
	Repeats     int     `json:"repeats"`
	Alpha       float64 `json:"alpha"`
	Power       float64 `json:"power"`
}

// Clusters returns how many clusters the design needs.
func (d Design) Clusters() int {
	f := (1 + float64(d.Repeats-1)*d.Correlation) / float64(d.Repeats)
	squared := d.Difference * d.Difference
	v := f * (d.Discordance - squared)
	root := mathext.NormalQuantile(1-d.Alpha/2)*math.Sqrt(v+squared) + mathext.NormalQuantile(d.Power)*math.Sqrt(v)
	return int(math.Ceil(root*root/squared + 2*f/d.Difference))
}
