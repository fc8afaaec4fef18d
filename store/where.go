package store

import (
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// where collects the conditions of a query. They are constant text: values go
// in named arguments.
type where []string

// when adds a condition if it applies.
func (w *where) when(applies bool, condition string) {
	if applies {
		*w = append(*w, condition)
	}
}

// during keeps a column within the period in @from and @to.
func (w *where) during(column string, period domain.Period) {
	w.when(!period.From.IsZero(), column+` >= @from::timestamptz`)
	w.when(!period.To.IsZero(), column+` < @to::timestamptz`)
}

func (w *where) String() string {
	if len(*w) == 0 {
		return ``
	}
	return ` WHERE ` + strings.Join(*w, ` AND `)
}
