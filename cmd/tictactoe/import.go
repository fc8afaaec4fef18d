package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// partBytes is about the size of one request: small enough to show progress, and
// to pass a proxy that allows a megabyte.
const partBytes = 512 << 10

// recordExtensions are those of the files that are taken from a folder.
var recordExtensions = []string{".psq", ".rec", ".sgf", ".txt", ".json", ".ndjson", ".jsonl"}

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "import FILE|FOLDER...", Short: "Send the games in files to a server",
		Long: "Send games in PSQ, REC, SGF, PlayOK, JSON or NDJSON files, or in move lists, to a server.\n" +
			"- is standard input.\n" +
			"Nothing is stored of a file with an illegal game, and no game is stored twice.",
	}
	var winLength int
	var rule, encoding string
	runRemote(cmd, func(c *client.Client, args []string) (err error) {
		if len(args) == 0 {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		job := importer{cmd: cmd, client: c, shown: time.Now()}
		given := &winLength
		if !cmd.Flag("win-length").Changed {
			given = nil
		}
		if job.options, err = record.NewOptions(given, rule, encoding); err != nil {
			return err
		}
		// So that a missing log-in shows before a long file is checked.
		if _, err := client.Call[wire.Player](cmd.Context(), c, client.Request{Path: "/v1/me"}); err != nil {
			return err
		}
		return job.run(args)
	})
	cmd.Flags().IntVar(&winLength, "win-length", 5, "the line `length` of games that state none")
	cmd.Flags().StringVar(&rule, "rule", "", "freestyle, exact, renju or caro, for games that state none (default freestyle)")
	cmd.Flags().StringVar(&encoding, "encoding", "", "the files' encoding, by a `label` such as gbk or shift_jis")
	cmd.Flags().SetNormalizeFunc(dashed)
	return cmd
}

// importer is one run of the command.
type importer struct {
	cmd     *cobra.Command
	client  *client.Client
	options record.Options

	imported, duplicates, refused int
	shown                         time.Time // when progress was last printed
}

func (im *importer) run(args []string) (err error) {
	for _, name := range im.expand(matchWildcards(args)) {
		if err = im.importFile(name); err != nil {
			err = fmt.Errorf("stopped at %s; run the command again to go on: %w", client.Printable(name), err)
			break
		}
	}
	_, printErr := fmt.Fprintf(im.cmd.OutOrStdout(), "In all: %d imported, %d duplicates.\n", im.imported, im.duplicates)
	if err == nil && im.refused > 0 {
		err = fmt.Errorf("files that were not imported: %d", im.refused)
	}
	return cmp.Or(err, printErr)
}

// refuse reports a file of which nothing is sent.
func (im *importer) refuse(name string, err error) {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == name {
		err = failed.Err
	}
	im.refused++
	im.cmd.PrintErrln(client.Printable(fmt.Sprintf("%s: %v", name, err)))
}

func (im *importer) warn(name string, warnings []string) {
	for _, warning := range warnings {
		im.cmd.PrintErrln(client.Printable(name + ": warning: " + warning))
	}
}

// matchWildcards puts the matching files in place of a pattern such as *.sgf, which the
// shells of Windows leave to the program.
func matchWildcards(args []string) (names []string) {
	for _, arg := range args {
		var matches []string
		if runtime.GOOS == "windows" && strings.ContainsAny(arg, "*?") {
			matches, _ = filepath.Glob(arg) // A bad pattern is refused as a missing file.
		}
		if names = append(names, matches...); matches == nil {
			names = append(names, arg)
		}
	}
	return names
}

// expand puts the records in a folder, at any depth, in place of its name.
func (im *importer) expand(args []string) (files []string) {
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			files = append(files, arg)
			continue
		}
		found, others := im.search(arg)
		if files = append(files, found...); len(found) == 0 {
			im.refuse(arg, fmt.Errorf("this folder has no game file that ends with %s", strings.Join(recordExtensions, ", ")))
		} else if others > 0 {
			im.cmd.PrintErrf("%s: files left out for their extension: %d.\n", client.Printable(arg), others)
		}
	}
	return files
}

// search returns a folder's records and counts its other files, leaving out what is hidden.
func (im *importer) search(folder string) (records []string, others int) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		im.refuse(folder, err)
	}
	for _, entry := range entries {
		switch name := filepath.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			below, n := im.search(name)
			records, others = append(records, below...), others+n
		case strings.EqualFold(filepath.Ext(name), ".txt") && im.isProse(name):
			im.cmd.PrintErrf("%s: left out, since it is in no format that is read.\n", client.Printable(name))
		case slices.Contains(recordExtensions, strings.ToLower(filepath.Ext(name))):
			records = append(records, name)
		default:
			others++
		}
	}
	return records, others
}

// isProse reports whether a file can be opened and is in no known format, as a folder's notes are.
func (im *importer) isProse(name string) bool {
	file, closeFile, err := openTwice(im.cmd.Context(), name)
	if err != nil {
		return false
	}
	defer closeFile()
	return !record.HasFormat(file, im.options)
}

// importFile returns an error only if the next file would fare no better.
func (im *importer) importFile(name string) error {
	file, closeFile, err := openTwice(im.cmd.Context(), name)
	if err != nil {
		im.refuse(name, err)
		return nil
	}
	defer closeFile()
	games := 0
	var warnings record.Warnings
	for _, err := range record.Games(file, im.options, &warnings) {
		if err != nil {
			im.refuse(name, err)
			return nil
		}
		if err := im.cmd.Context().Err(); err != nil {
			return err
		}
		games++
		im.progress(name, "checked %d games", games)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	im.warn(name, warnings.Sentences())
	imported, duplicates := im.imported, im.duplicates
	if err := im.send(name, record.Games(file, im.options, new(record.Warnings)), games); err != nil {
		return err
	}
	_, err = fmt.Fprintf(im.cmd.OutOrStdout(), "%s: %d imported, %d duplicates.\n", client.Printable(name), im.imported-imported, im.duplicates-duplicates)
	return err
}

func (im *importer) send(name string, records iter.Seq2[record.Game, error], total int) error {
	var part bytes.Buffer
	sent, warned := 0, false
	for game, err := range records {
		if err != nil {
			return err
		}
		if err := record.Restate(&part, game); err != nil {
			return err
		}
		if sent++; part.Len() < partBytes && sent < total {
			continue
		}
		done, err := client.Call[wire.Import](im.cmd.Context(), im.client, client.Request{Method: http.MethodPost, Path: "/v1/import", Body: part.Bytes()})
		if err != nil {
			return err
		}
		im.imported, im.duplicates, part = im.imported+done.Imported, im.duplicates+done.Duplicates, bytes.Buffer{}
		if !warned { // The other parts would say the same.
			im.warn(name, done.Warnings)
			warned = len(done.Warnings) > 0
		}
		if sent == total {
			return nil
		}
		im.progress(name, "sent %d of %d games", sent, total)
	}
	return errors.New("the file changed while it was read")
}

// progress prints at most a line a second.
func (im *importer) progress(name, format string, args ...any) {
	if time.Since(im.shown) >= time.Second {
		im.shown = time.Now()
		im.cmd.PrintErrf("%s: %s.\n", client.Printable(name), fmt.Sprintf(format, args...))
	}
}

// openTwice opens a file that can be read again: of a pipe, a temporary copy.
func openTwice(ctx context.Context, name string) (file *os.File, closeFile func(), err error) {
	source := os.Stdin
	if name != "-" {
		if source, err = os.Open(name); err != nil {
			return nil, nil, err
		}
		if info, err := source.Stat(); err == nil && info.Mode().IsRegular() {
			return source, func() { _ = source.Close() }, nil
		}
		defer func() { _ = source.Close() }()
	}
	if file, err = os.CreateTemp("", "tictactoe-import-*"); err != nil {
		return nil, nil, err
	}
	closeFile = func() { _, _ = file.Close(), os.Remove(file.Name()) }
	copied := make(chan error, 1)
	go func() {
		_, err := io.Copy(file, source)
		copied <- err
	}()
	select {
	case err = <-copied:
	case <-ctx.Done(): // Nothing interrupts the reading of a terminal.
		err = ctx.Err()
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		closeFile()
	}
	return file, closeFile, err
}
