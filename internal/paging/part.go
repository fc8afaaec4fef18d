package paging

// Part returns a page of the named list, which is held whole. Its cursors count items.
func Part[T any](list string, items []T, p Request) (Page[T], error) {
	limit, start, err := Resolve(list, p)
	if err != nil {
		return Page[T]{}, err
	}
	from := 0
	if start != nil {
		from = int(min(max(start.Key, 0), int64(len(items))))
	}
	return Cut(list, items[from:], limit, func(T) Position { return Position{Key: int64(from + limit)} }), nil
}
