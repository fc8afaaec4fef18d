package wire

import "github.com/tictactoe/tictactoe/domain"

// Import counts the games of a file, and holds the first of the new ones.
type Import struct {
	Imported   int      `json:"imported"`
	Duplicates int      `json:"duplicates"`
	Items      []Game   `json:"items"`
	Warnings   []string `json:"warnings"`
}

// NewImport returns the answer to an import. Its lists are never null.
func NewImport(done domain.ImportResult) Import {
	return Import{Imported: done.Imported, Duplicates: done.Duplicates, Items: Map(done.Games, NewSummary), Warnings: append([]string{}, done.Warnings...)}
}
