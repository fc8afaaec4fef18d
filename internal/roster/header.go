package roster

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// role is what a column holds.
type role int

const (
	other role = iota
	fullName
	givenName
	surname
	username
	// person is a heading such as "Pupil". It gives the name if no other column does.
	person
	roles
)

// headings are written as headingKey leaves them. A word such as "Name" or "Nom" is a full
// name here, and stands for the missing part where it has a given name or a surname beside it.
var headings = byWord(map[role]string{
	fullName: `name names fullname realname displayname nom nomcomplet nombre nombrecompleto nome nomecompleto naam navn namn nimi
		nev jmeno adsoyad adisoyadi imieinazwisko nombreyapellidos фио 姓名 氏名 名前 이름 성명`,
	givenName: `first firstname firstnames fname given givenname givennames forename forenames christianname vorname vornamen rufname
		prenom prenoms nombres voornaam roepnaam fornavn fornamn etunimi imie adi имя 名`,
	surname: `last lastname lname surname family familyname nachname familienname zuname nomdefamille apellido apellidos cognome sobrenome
		apelido achternaam efternavn etternavn efternamn sukunimi nazwisko prijmeni soyad soyadi фамилия 姓`,
	username: `username benutzername nomdutilisateur nombredeusuario gebruikersnaam`,
	person: `student students pupil pupils child children learner learners player players member members participant participants
		schuler schulerin schulerinnen eleve eleves alumno alumnos alumnoa estudiante aluno alunno leerling elev uczen ученик`,
})

func byWord(lists map[role]string) map[string]role {
	words := map[string]role{}
	for r, list := range lists {
		for _, word := range strings.Fields(list) {
			words[word] = r
		}
	}
	return words
}

var (
	// whose matches the words of a heading such as "Pupil's legal surname" that do not change its role.
	whose = regexp.MustCompile(`^((student|pupil|child|learner|player|member|participant)s?)?(legal)?|(of(the)?(student|pupil|child)|deleleve|delalumno)$`)
	// remark matches an aside such as "(required)".
	remark = regexp.MustCompile(`[(\[].*[)\]]`)
	// joint stands between the parts of a heading such as "Surname, Name".
	joint = regexp.MustCompile(`(?i)[,/&+]| and | und | et | y `)
)

// headingKey keeps a heading's letters and digits, in lower case and without accents.
func headingKey(heading string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(remark.ReplaceAllString(heading, ""))))
}

func roleOf(heading string) role {
	const longest = 60
	if len(heading) > longest {
		return other
	}
	key := headingKey(heading)
	if r := headings[key]; r != other {
		return r
	}
	if parts := joint.Split(heading, 3); len(parts) == 2 && roleOf(parts[0]) != other && roleOf(parts[1]) != other {
		return fullName
	}
	if words := strings.Fields(heading); len(words) == 2 && roleOf(words[0]) != other && roleOf(words[1]) == givenName && roleOf(words[0]) != person {
		return fullName // "Nom Prénom"
	}
	return headings[whose.ReplaceAllString(key, "")]
}

// header is the row that names the columns.
type header struct {
	row
	// index is its place among the table's rows.
	index   int
	columns [roles][]int
}

// header returns the row near the top that looks most like one, or nil.
func (t table) header() (best *header) {
	const searched = 30
	for i, r := range t.rows[:min(len(t.rows), searched)] {
		h := &header{row: r, index: i}
		for column, cell := range r.cells {
			h.columns[roleOf(cell)] = append(h.columns[roleOf(cell)], column)
		}
		if h.score() > best.score() {
			best = h
		}
	}
	return best
}

// score is 0 for a row with no known heading. Headings of names count most, then a heading
// such as "Pupils", which may be a title, and then the number of cells.
func (h *header) score() int {
	if h == nil || len(h.columns[other]) == len(h.cells) {
		return 0
	}
	names := len(h.cells) - len(h.columns[other]) - len(h.columns[person])
	return names*(maxColumns+1) + len(h.filled())
}
