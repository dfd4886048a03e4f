package study

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// MaxSessions is the largest plan.
const MaxSessions = 5_000_000

// CheckSize refuses a plan of more than MaxSessions.
func CheckSize(needs, languages, routes, repeats int) error {
	if total := float64(needs) * float64(languages) * float64(routes) * float64(repeats); total > MaxSessions {
		return fmt.Errorf("%d needs × %d languages × %d routes × %d repeats is over the limit of %d planned sessions", needs, languages, routes, repeats, MaxSessions)
	}
	return nil
}

// A Key names one assigned session.
type Key struct {
	Need     string `json:"need"`
	Language string `json:"language"`
	Route    string `json:"route"`
	Repeat   int    `json:"repeat"` // from 1
}

func (k Key) String() string {
	return fmt.Sprintf("%s/%s/%s/%d", k.Need, k.Language, k.Route, k.Repeat)
}

// A Plan is every need × language × route × repeat. Denominators come from
// it, never from the rows that a run happens to have.
type Plan struct {
	Needs     []string `json:"needs"`
	Languages []string `json:"languages"`
	Routes    []string `json:"routes"`
	Repeats   int      `json:"repeats"`
	LeftOut   []string `json:"left_out,omitempty"` // needs that a reduced run does not have
	Seed      uint32   `json:"seed"`
}

// NewPlan plans the whole of a study.
func NewPlan(s *Study, needs []Need, seed uint32) Plan {
	p := Plan{Languages: s.Languages.Codes(), Routes: s.Routes, Repeats: s.Repeats, Seed: seed}
	for i := range needs {
		p.Needs = append(p.Needs, needs[i].ID)
	}
	return p
}

// BlockSize is the number of sessions that one need has.
func (p *Plan) BlockSize() int { return len(p.Languages) * len(p.Routes) * p.Repeats }

// Size is the number of assigned sessions.
func (p *Plan) Size() int { return len(p.Needs) * p.BlockSize() }

// Keep reduces the plan to the whole blocks of some needs.
func (p *Plan) Keep(ids []string) {
	p.LeftOut = append(p.LeftOut, Without(p.Needs, ids)...)
	p.Needs = Without(p.Needs, p.LeftOut)
}

// Draw reduces the plan to n blocks, drawn by its seed from each family in turn.
func (p *Plan) Draw(needs []Need, n int) {
	random := rand.New(rand.NewPCG(uint64(p.Seed), 0))
	order := random.Perm(len(needs))
	turn, drawn := make([]int, len(needs)), map[string]int{}
	for _, i := range order {
		turn[i] = drawn[needs[i].Family]
		drawn[needs[i].Family]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return turn[a] - turn[b] })
	var ids []string
	for _, i := range order[:min(n, len(order))] {
		ids = append(ids, needs[i].ID)
	}
	p.Keep(ids)
}

// Block lists the sessions of the i'th need in running order: shuffled, except
// that the routes take turns to go first, evenly within each language.
func (p *Plan) Block(i int) []Key {
	random := rand.New(rand.NewPCG(uint64(p.Seed), uint64(i)+1))
	places := random.Perm(p.BlockSize())
	block := make([]Key, len(places))
	for l, language := range p.Languages {
		for r := range p.Repeats {
			pair := places[:len(p.Routes)]
			places = places[len(p.Routes):]
			slices.Sort(pair)
			first := i*p.Repeats + r + l + int(p.Seed%6)
			for n, place := range pair {
				block[place] = Key{p.Needs[i], language, p.Routes[(first+n)%len(p.Routes)], r + 1}
			}
		}
	}
	return block
}

// Slots numbers a plan's sessions: by need, then language, route and repeat.
type Slots struct {
	plan  *Plan
	needs map[string]int
}

// NewSlots indexes a plan.
func NewSlots(p *Plan) Slots {
	s := Slots{p, make(map[string]int, len(p.Needs))}
	for i, id := range p.Needs {
		s.needs[id] = i
	}
	return s
}

// Need returns a need's place in the plan, or -1.
func (s Slots) Need(id string) int {
	if i, ok := s.needs[id]; ok {
		return i
	}
	return -1
}

// Of returns a session's number, or -1 if it is outside the plan.
func (s Slots) Of(k Key) int { return s.At(s.Need(k.Need), k) }

// At is Of for a key whose need's place is known.
func (s Slots) At(need int, k Key) int {
	p := s.plan
	language, route := slices.Index(p.Languages, k.Language), slices.Index(p.Routes, k.Route)
	if min(need, language, route, k.Repeat-1) < 0 || k.Repeat > p.Repeats {
		return -1
	}
	return ((need*len(p.Languages)+language)*len(p.Routes)+route)*p.Repeats + k.Repeat - 1
}

// Key is the inverse of Of.
func (s Slots) Key(slot int) Key {
	p := s.plan
	condition := slot % p.BlockSize() / p.Repeats
	return Key{p.Needs[slot/p.BlockSize()], p.Languages[condition/len(p.Routes)], p.Routes[condition%len(p.Routes)], slot%p.Repeats + 1}
}

// Why says which part of a key is outside the plan.
func (s Slots) Why(k Key) string {
	switch p := s.plan; {
	case s.Need(k.Need) < 0:
		return fmt.Sprintf("there is no need %q; the nearest is %q", k.Need, Nearest(k.Need, p.Needs))
	case !slices.Contains(p.Languages, k.Language):
		return fmt.Sprintf("the languages are %v", p.Languages)
	case !slices.Contains(p.Routes, k.Route):
		return fmt.Sprintf("the routes are %v", p.Routes)
	default:
		return fmt.Sprintf("repeats run from 1 to %d", p.Repeats)
	}
}
