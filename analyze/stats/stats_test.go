package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestProportionIsWilsonsOnClustersWhenRepeatsAgree(t *testing.T) {
	single, triple := Proportion(Sample{{1, 1}: 8, {1, 0}: 2}), Proportion(Sample{{3, 3}: 8, {3, 0}: 2})
	for _, limit := range []float64{single.Low, single.High} { // Wilson's limits are where the score statistic is z
		near(t, "the score", math.Abs(0.8-limit)/math.Sqrt(limit*(1-limit)/10), z, 1e-9)
	}
	near(t, "the lower limit with repeats", triple.Low, single.Low, 1e-12)
	near(t, "the upper limit with repeats", triple.High, single.High, 1e-12)
}

func TestOneMissNeverRaisesTheLowerLimit(t *testing.T) {
	perfect, almost := Proportion(Sample{{2, 2}: 20}), Proportion(Sample{{2, 2}: 19, {2, 1}: 1})
	if almost.Low >= perfect.Low || perfect.High != 1 || Proportion(Sample{{2, 0}: 20}).Low != 0 {
		t.Errorf("40 of 40 gives %v, and 39 gives %v", perfect, almost)
	}
	if Proportion(Sample{}) != nil || Difference(Sample{}) != nil {
		t.Error("an empty sample has an interval")
	}
}

func TestDifferenceIsBonettAndPricesWithOneRepeat(t *testing.T) {
	got := Difference(Sample{{1, 1}: 7, {1, -1}: 2, {1, 0}: 21})
	a, b := 8.0/32, 3.0/32
	half := z * math.Sqrt((a+b-(a-b)*(a-b))/32)
	near(t, "the estimate", got.Value, 5.0/30, 1e-12)
	near(t, "the lower limit", got.Low, a-b-half, 1e-12)
	near(t, "the upper limit", got.High, a-b+half, 1e-12)
}

func TestSignFlipAgreesWithTryingEverySign(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		sample, values, net, most := Sample{}, make([]int, 1+random.IntN(10)), 0, 1+random.IntN(4)
		for i := range values {
			values[i] = random.IntN(2*most+1) - most
			net += values[i]
			sample[Cell{most, values[i]}]++
		}
		extreme := 0
		for signs := range 1 << len(values) {
			sum := 0
			for i, value := range values {
				sum += value * (signs>>i&1*2 - 1)
			}
			if sum*sum >= net*net {
				extreme++
			}
		}
		p, _ := SignFlip(sample)
		near(t, "p", p, float64(extreme)/float64(int(1)<<len(values)), 1e-12)
	}
}

func TestSignFlipTurnsToTheNormalCurveSmoothly(t *testing.T) {
	below, exact := SignFlip(Sample{{2, 1}: 300, {2, -1}: 250, {2, 2}: 235, {2, -2}: 215})
	above, stillExact := SignFlip(Sample{{2, 1}: 301, {2, -1}: 251, {2, 2}: 235, {2, -2}: 215})
	near(t, "p", above, below, 0.001)
	if !exact || stillExact {
		t.Errorf("exact is %v at 1000 clusters and %v at 1002", exact, stillExact)
	}
}

func TestHolmKeepsItsOrderAndItsCap(t *testing.T) {
	if got := Holm([]float64{0.75, 0.125, 0.625, 0.0625}); !slices.Equal(got, []float64{1, 0.375, 1, 0.25}) {
		t.Errorf("got %v", got)
	}
}

func TestUpperBoundLeavesFivePercentBelowIt(t *testing.T) {
	p := UpperBound(1, 24)
	near(t, "the chance of 0 or 1", math.Pow(1-p, 24)+24*p*math.Pow(1-p, 23), Alpha, 1e-9)
	near(t, "the chance of 0", math.Pow(1-UpperBound(0, 24), 24), Alpha, 1e-9)
	near(t, "the bound for all", UpperBound(24, 24), 1, 0)
}

func TestPassKDrawsWithoutReplacement(t *testing.T) {
	near(t, "pass^2", PassK(Sample{{4, 4}: 1, {4, 2}: 1, {4, 1}: 1, {1, 1}: 5}, 2), (1+1.0/6)/3, 1e-12)
}

func TestRepeatsThatAlwaysAgreeSaveNoClusters(t *testing.T) {
	clusters := func(repeats int, correlation float64) int {
		return Design{Difference: 0.1, Discordance: 0.2, Correlation: correlation, Repeats: repeats, Alpha: Alpha, Power: 0.8}.Clusters()
	}
	// (1.96 × √0.2 + 0.8416 × √0.19)² / 0.01 + 20 is 174.6.
	if one := clusters(1, 0); one != 175 || clusters(4, 1) != one || clusters(4, 0.5) >= one {
		t.Errorf("got %d, %d and %d", one, clusters(4, 1), clusters(4, 0.5))
	}
}
