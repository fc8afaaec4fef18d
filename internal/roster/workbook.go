package roster

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"github.com/tictactoe/tictactoe/domain/game"
)

// The limits of a workbook.
const (
	maxUnzippedBytes = 8 << 20
	maxSheets        = 50
	// searchedSheets is how many visible sheets are searched for a header.
	searchedSheets = 5
	// maxStringBytes bounds a text that cells share, with its formatting.
	maxStringBytes = 32 << 10
)

var errWorkbook = unclear("The file is damaged, is not an xlsx workbook, or unpacks to more than %d MiB. %s", maxUnzippedBytes>>20, saveAs)

// readWorkbook reads one visible sheet: the first with a header, or else the first that is not
// empty. The sheet that was open when the file was saved counts as the first.
func readWorkbook(file []byte) (chosen table, err error) {
	defer func() {
		if recover() != nil { // The library trusts the indexes within a file.
			chosen, err = table{}, errWorkbook
		}
	}()
	// With both limits equal, nothing is unpacked to disk.
	book, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: maxUnzippedBytes, UnzipXMLSizeLimit: maxUnzippedBytes})
	if err != nil {
		return table{}, errWorkbook
	}
	defer book.Close()
	names := book.GetSheetList()
	if len(names) == 0 {
		return table{}, errWorkbook
	}
	if len(names) > maxSheets {
		return table{}, unclear("A workbook may have at most %d sheets. Copy the class to one of its own.", maxSheets)
	}
	if err := checkParts(book); err != nil {
		return table{}, err
	}
	for _, name := range sheetsToSearch(book) {
		t, err := readSheet(book, name)
		if err != nil {
			return table{}, err
		}
		if len(names) > 1 {
			t.notes = []string{fmt.Sprintf("Of the workbook's %d sheets, only “%.40s” was read.", len(names), tidy(name))}
		}
		if t.header() != nil {
			return t, nil
		}
		if len(chosen.rows) == 0 {
			chosen = t
		}
	}
	return chosen, nil
}

func sheetsToSearch(book *excelize.File) (names []string) {
	for _, name := range append([]string{book.GetSheetName(book.GetActiveSheetIndex())}, book.GetSheetList()...) {
		if visible, _ := book.GetSheetVisible(name); visible && len(names) < searchedSheets && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// checkParts bounds what one row can swell to. Any number of cells may refer to one shared
// text, and the library copies it for each before it returns the row.
func checkParts(book *excelize.File) error {
	for _, part := range book.Pkg.Range {
		content, _ := part.([]byte)
		if !withinBounds(content) {
			return game.Errorf(game.CodeTooLarge, "The workbook has a row of more than %d cells, or a cell of more than %d KiB. "+
				"Copy the names to a new one.", maxColumns, maxStringBytes>>10)
		}
	}
	return nil
}

// withinBounds counts the values (v) of each row, and measures each shared string (si).
func withinBounds(part []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(part))
	decoder.CharsetReader = charset.NewReaderLabel // As the library reads it.
	for values, inSheet := 0, false; values <= maxColumns; {
		token, err := decoder.Token()
		if err != nil {
			return true // The library gets no further either.
		}
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			values, inSheet = 0, true
		case "v":
			if inSheet { // A chart has values too.
				values++
			}
		case "si":
			start := decoder.InputOffset()
			if decoder.Skip() == nil && decoder.InputOffset()-start > maxStringBytes {
				return false
			}
		}
	}
	return false
}

func readSheet(book *excelize.File, name string) (t table, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return t, errWorkbook
	}
	defer rows.Close()
	for line := 1; line <= excelize.TotalRows && rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return t, errWorkbook
		}
		if err := t.add(line, cells); err != nil {
			return t, err
		}
	}
	if rows.Error() != nil {
		return t, errWorkbook
	}
	return t, nil
}
