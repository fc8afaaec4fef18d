package roster

import (
	"bytes"
	"fmt"

	"github.com/xuri/excelize/v2"
)

// The limits of a workbook.
const (
	maxUnzippedBytes = 8 << 20
	maxSheets        = 50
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
	for _, name := range append([]string{book.GetSheetName(book.GetActiveSheetIndex())}, names...) {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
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
