package web

import (
	"encoding/json"
	"io"
	"mime"
	"mime/multipart"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/roster"
	"github.com/tictactoe/tictactoe/internal/upload"
)

const (
	rosterRoute    = "/clubs/:id/roster"
	maxRosterBytes = roster.MaxBytes + maxFormBytes
)

var errLargeList = domain.Errorf(domain.CodeTooLarge, "A list can have at most %d MiB.", roster.MaxBytes>>20)

// rosterPage is the form for a list or, with People, what was understood of one.
type rosterPage struct {
	clubFrame
	People        []listedPerson
	Notes         []string
	New, Existing int
	// List carries the people to the next step as JSON, so that just what was shown is made.
	List string
}

type listedPerson struct {
	roster.Person
	Number int
	// Known says that the club has this person already.
	Known bool
}

func (s *Site) rosterForm(v *visit) error {
	frame, err := s.organisedClub(v, "/members")
	if err != nil {
		return err
	}
	return render(v, "club_roster", frame.title("Add pupils"), rosterPage{clubFrame: frame})
}

// takeRoster previews a list, or makes the accounts of one that was previewed.
func (s *Site) takeRoster(v *visit) error {
	frame, err := s.organisedClub(v, "/members")
	if err != nil {
		return err
	}
	file, err := v.readRosterForm()
	if err != nil {
		return err
	}
	if previewed := v.c.Request.PostForm.Get("people"); previewed != "" {
		return s.enrol(v, frame, previewed)
	}
	encoding := v.Field("encoding")
	switch pasted := v.Field("names"); {
	case strings.TrimSpace(pasted) == "" && len(file) == 0:
		return domain.Errorf(domain.CodeInvalidValue, "Paste some names, or choose a file that has some.")
	case len(file) == 0:
		file, encoding = []byte(pasted), ""
	case strings.TrimSpace(pasted) != "":
		return domain.Errorf(domain.CodeInvalidValue, "Paste names or choose a file, but not both.")
	}
	list, err := roster.Read(file, encoding)
	if err != nil {
		return err
	}
	return s.previewRoster(v, frame, list)
}

// readRosterForm puts the form's fields in PostForm, and returns its file. The form takes
// memory only once it has arrived whole.
func (v *visit) readRosterForm() ([]byte, error) {
	r := v.c.Request
	body, err := v.site.cfg.Parts.Uploads.Receive(v.ctx, v.c.ClientIP(), upload.Body(v.c.Writer, r), maxRosterBytes, errLargeList)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	_, media, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // With no boundary, ReadForm fails.
	form, err := multipart.NewReader(body, media["boundary"]).ReadForm(maxRosterBytes)
	if err != nil {
		return nil, errBrokenForm
	}
	if r.PostForm = form.Value; len(form.File["file"]) == 0 {
		return nil, nil
	}
	file, err := form.File["file"][0].Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func (s *Site) previewRoster(v *visit, frame clubFrame, list roster.List) error {
	plan, err := s.cfg.Parts.Clubs.Enrol(v.ctx, v.Me(), frame.Club.ID, club.Roster{People: list.People, DryRun: true, Address: v.c.ClientIP()})
	if err != nil {
		return err
	}
	carried, err := json.Marshal(list.People)
	if err != nil {
		return err
	}
	page := rosterPage{
		clubFrame: frame, People: make([]listedPerson, len(list.People)), Notes: list.Notes,
		New: len(plan.Cards), Existing: plan.Existing, List: string(carried),
	}
	known := plan.Known // in the list's order
	for i, person := range list.People {
		page.People[i] = listedPerson{person, i + 1, len(known) > 0 && known[0] == person}
		if page.People[i].Known {
			known = known[1:]
		}
	}
	return render(v, "club_roster", frame.title("Add pupils"), page)
}

func (s *Site) enrol(v *visit, frame clubFrame, previewed string) error {
	request := club.Roster{Address: v.c.ClientIP()}
	if json.Unmarshal([]byte(previewed), &request.People) != nil || len(request.People) > roster.MaxPeople {
		return errBrokenForm
	}
	made, err := s.cfg.Parts.Clubs.Enrol(v.ctx, v.Me(), frame.Club.ID, request)
	if err != nil {
		return err
	}
	return s.showCards(v, frame, made.Cards)
}
