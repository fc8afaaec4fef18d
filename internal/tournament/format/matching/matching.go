// Package matching pairs off all the vertices of a graph at the least total cost. That is a
// maximum-weight perfect matching with the signs turned, and it is found by Edmonds' blossom
// method in O(n³).
//
// Each vertex has a price, and the slack of an edge is its cost less the prices of its ends.
// No slack is ever negative and matched edges have none, which proves a complete matching
// the cheapest. From each unmatched vertex in turn, a tree of alternating paths grows along
// edges without slack, and prices change until it reaches another unmatched vertex.
//
// It imports nothing else of this project.
package matching

import "math"

const (
	none   = -1
	barred = -1
)

// Costs is the symmetric matrix of what each pair costs.
type Costs [][]int64

// NewCosts returns the costs of n vertices, of which no two may be paired yet.
func NewCosts(n int) Costs {
	costs := make(Costs, n)
	for i := range costs {
		costs[i] = make([]int64, n)
		for j := range n {
			costs[i][j] = barred
		}
	}
	return costs
}

// Allow lets a and b be paired, at a cost that is not negative.
func (c Costs) Allow(a, b int, cost int64) { c[a][b], c[b][a] = cost, cost }

// Cheapest returns each vertex's mate, or false if they cannot all be paired.
func Cheapest(costs Costs) (mates []int, ok bool) {
	n := len(costs)
	m := &matcher{costs: costs, mate: make([]int, n), price: make([]int64, n), top: make([]*node, n)}
	for v := range n {
		m.mate[v], m.top[v] = none, &node{base: v, vertices: []int{v}}
	}
	for v := range n {
		if m.mate[v] == none && !m.match(v) {
			return nil, false
		}
	}
	return m.mate, true
}

type matcher struct {
	costs Costs
	mate  []int
	// price includes the prices of the blossoms around a vertex. Prices count in halves of a
	// cost, which keeps them whole.
	price []int64
	// top is the outermost node around each vertex.
	top []*node
}

// label is a node's place in the tree.
type label int8

const (
	outside label = 0
	outer   label = 1  // the root, or an even number of edges below it; its price rises
	inner   label = -1 // an odd number of edges below the root; its price falls
)

type edge struct {
	from, to int
	cost     int64
}

var noEdge = edge{none, none, barred}

func (e edge) reversed() edge { return edge{e.to, e.from, e.cost} }

// slack is for an edge between two outermost nodes.
func (m *matcher) slack(e edge) int64 { return 2*e.cost - m.price[e.from] - m.price[e.to] }

// tighter returns the edge with less slack.
func (m *matcher) tighter(a, b edge) edge {
	if b.cost != barred && (a.cost == barred || m.slack(b) < m.slack(a)) {
		return b
	}
	return a
}

// match grows a tree from root until that is matched, or reports that it cannot be.
func (m *matcher) match(root int) bool {
	for _, n := range m.top {
		n.label, n.best = outside, noEdge
	}
	m.makeOuter(m.top[root])
	for {
		n, change := m.nextEvent()
		if n == nil {
			return false
		}
		m.reprice(change)
		switch {
		case n.label == inner:
			m.expand(n)
		case n.label == outer:
			m.shrink(n.best)
		case m.mate[n.base] == none:
			m.augment(n.best)
			return true
		default:
			n.label, n.entry = inner, n.best
			m.makeOuter(m.top[m.mate[n.base]])
		}
	}
}

// nextEvent returns the node that first stops the prices from changing further, and how far
// they change until then. Among equals it prefers one that ends the search.
func (m *matcher) nextEvent() (first *node, change int64) {
	change = math.MaxInt64
	for v, n := range m.top {
		var room int64
		switch {
		case n.base != v:
			continue
		case n.label == inner && n.children != nil:
			room = n.price
		case n.label == inner || n.best.cost == barred:
			continue
		case n.label == outer:
			room = m.slack(n.best) / 2
		default:
			room = m.slack(n.best)
		}
		if room < change || room == change && n.label == outside && m.mate[v] == none {
			first, change = n, room
		}
	}
	return first, change
}

func (m *matcher) reprice(change int64) {
	if change == 0 {
		return
	}
	for v, n := range m.top {
		m.price[v] += int64(n.label) * change
		if n.base == v {
			n.price += int64(n.label) * change
		}
	}
}

// makeOuter labels a node, and considers its edges to all the others.
func (m *matcher) makeOuter(n *node) {
	n.label, n.best = outer, noEdge
	for v, other := range m.top {
		switch {
		case other == n:
		case other.label == outer:
			n.best = m.tighter(n.best, m.edgeTo(n, v).reversed())
		case other.label == outside:
			other.best = m.tighter(other.best, m.edgeTo(n, v))
		}
	}
}

// augment matches an edge from the tree to an unmatched node, and flips the path to the root.
func (m *matcher) augment(e edge) {
	for {
		above := m.mate[m.top[e.from].base]
		m.join(m.top[e.from], m.top[e.to], e)
		if above == none {
			return
		}
		e = m.top[above].entry
	}
}

// join matches an edge from node a to node b.
func (m *matcher) join(a, b *node, e edge) {
	m.rebase(a, e.from)
	m.rebase(b, e.to)
	m.mate[e.from], m.mate[e.to] = e.to, e.from
}
