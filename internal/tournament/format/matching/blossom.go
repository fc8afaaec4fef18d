package matching

import "slices"

// node is a vertex, or a blossom: an odd cycle of nodes that acts as one vertex.
type node struct {
	vertices []int
	// base is the one vertex that is not matched within the node.
	base int

	// children is a blossom's cycle, from the child that holds the base. links[i] leads from
	// child i to the next, and those with an odd index are matched.
	children []*node
	links    []edge
	// nearest is, for each vertex outside a blossom, the vertex inside whose edge to it has
	// the least slack. The prices inside change together, so that stays true.
	nearest []int32
	price   int64

	label label
	// entry is the edge by which the tree reached an inner node.
	entry edge
	// best is the edge with the least slack that comes from an outer node. An edge between
	// two outer nodes is considered by the one that became outer last.
	best edge
}

// edgeTo returns the edge with the least slack from a node to a vertex outside it.
func (m *matcher) edgeTo(n *node, v int) edge {
	from := n.base
	if n.children != nil {
		from = int(n.nearest[v])
	}
	return edge{from, v, m.costs[from][v]}
}

// childWith returns the index of the child that holds a vertex.
func (n *node) childWith(v int) int {
	return slices.IndexFunc(n.children, func(child *node) bool { return slices.Contains(child.vertices, v) })
}

// up returns the edge from a node of the tree towards the root, where it leads to none.
func (m *matcher) up(n *node) edge {
	if n.label == inner {
		return n.entry.reversed()
	}
	return edge{from: n.base, to: m.mate[n.base]}
}

// pathFromRoot returns the nodes of the tree from its root down to a vertex.
func (m *matcher) pathFromRoot(v int) (path []*node) {
	for ; v != none; v = m.up(m.top[v]).to {
		path = append(path, m.top[v])
	}
	slices.Reverse(path)
	return path
}

// shrink makes a blossom of the cycle that an edge between two outer nodes closes.
func (m *matcher) shrink(e edge) {
	down, back := m.pathFromRoot(e.from), m.pathFromRoot(e.to)
	shared := 1
	for shared < min(len(down), len(back)) && down[shared] == back[shared] {
		shared++
	}
	b := &node{base: down[shared-1].base, children: []*node{down[shared-1]}, nearest: make([]int32, len(m.top))}
	for _, n := range down[shared:] {
		b.children, b.links = append(b.children, n), append(b.links, m.up(n).reversed())
	}
	b.links = append(b.links, e)
	for _, n := range slices.Backward(back[shared:]) {
		b.children, b.links = append(b.children, n), append(b.links, m.up(n))
	}
	for _, child := range b.children {
		b.vertices = append(b.vertices, child.vertices...)
	}
	for v := range b.nearest {
		best := m.edgeTo(b.children[0], v)
		for _, child := range b.children[1:] {
			best = m.tighter(best, m.edgeTo(child, v))
		}
		b.nearest[v] = int32(best.from)
	}
	m.makeTop(b)
	m.makeOuter(b)
}

func (m *matcher) makeTop(n *node) {
	for _, v := range n.vertices {
		m.top[v] = n
	}
}

// step is two edges along a blossom's cycle: a matched one to the child from, and then link,
// which is not matched, to the child to.
type step struct {
	from, to *node
	link     edge
}

// stepsToBase returns the way of even length round the cycle from child i to the base.
func (n *node) stepsToBase(i int) (steps []step) {
	for ; i%2 == 0 && i > 0; i -= 2 {
		steps = append(steps, step{n.children[i-1], n.children[i-2], n.links[i-2].reversed()})
	}
	for ; i%2 == 1 && i < len(n.children); i += 2 {
		steps = append(steps, step{n.children[i+1], n.children[(i+2)%len(n.children)], n.links[i+1]})
	}
	return steps
}

// expand opens an inner blossom whose price has fallen to 0. The children on the way from its
// entry to its base stay in the tree.
func (m *matcher) expand(b *node) {
	for _, child := range b.children {
		child.label, child.best = outside, noEdge
		m.makeTop(child)
	}
	for _, child := range b.children {
		for v, other := range m.top {
			if other.label == outer {
				child.best = m.tighter(child.best, m.edgeTo(child, v).reversed())
			}
		}
	}
	entered := b.childWith(b.entry.to)
	b.children[entered].label, b.children[entered].entry = inner, b.entry
	for _, s := range b.stepsToBase(entered) {
		s.to.label, s.to.entry = inner, s.link
		m.makeOuter(s.from)
	}
}

// rebase changes the matching within a node so that v is its base.
func (m *matcher) rebase(n *node, v int) {
	if n.base == v {
		return
	}
	i := n.childWith(v)
	m.rebase(n.children[i], v)
	for _, s := range n.stepsToBase(i) {
		m.join(s.from, s.to, s.link)
	}
	n.base = v
	n.children = slices.Concat(n.children[i:], n.children[:i])
	n.links = slices.Concat(n.links[i:], n.links[:i])
}
