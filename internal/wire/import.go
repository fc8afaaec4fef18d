package wire

// Import counts the games of a file, and holds the first of the new ones.
type Import struct {
	Imported   int    `json:"imported"`
	Duplicates int    `json:"duplicates"`
	Items      []Game `json:"items"`
}
