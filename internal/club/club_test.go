package club_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/roster"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/store"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// school is a server with a teacher who has founded a class.
type school struct {
	*servicetest.Club
	t       *testing.T
	clubs   club.Service
	teacher domain.Player
	class   club.Club
}

func start(t *testing.T) *school {
	t.Parallel()
	s := &school{Club: servicetest.Start(t), t: t}
	s.clubs, s.teacher = app.NewClubs(s.Store, s.Service, app.Config{}), s.Register("teacher")
	s.class = s.found(s.teacher)
	t.Cleanup(s.Verify)
	return s
}

func (s *school) found(by domain.Player) club.Club {
	c, _, err := s.clubs.Found(s.t.Context(), by, "Class 4", "")
	require.NoError(s.t, err)
	return c
}

func list(realNames ...string) (r club.Roster) {
	for i, name := range realNames {
		r.People = append(r.People, roster.Person{RealName: name, Line: i + 1})
	}
	return r
}

func (s *school) enrol(realNames ...string) (pupils []domain.Login) {
	done, err := s.clubs.Enrol(s.t.Context(), s.teacher, s.class.ID, list(realNames...))
	require.NoError(s.t, err)
	for _, card := range done.Cards {
		login, err := s.Service.LogIn(s.t.Context(), domain.Credentials{Name: card.Name, Password: card.Password})
		require.NoError(s.t, err)
		pupils = append(pupils, login)
	}
	return pupils
}

func (s *school) join(name string) domain.Player {
	player := s.Register(name)
	_, err := s.clubs.Join(s.t.Context(), player, s.class.ID, s.class.JoinCode)
	require.NoError(s.t, err)
	return player
}

func code[T any](_ T, err error) domain.Code { return domain.CodeOf(err) }

func TestRosterAddsOnlyNewPeopleHoweverOftenItArrives(t *testing.T) {
	s, ctx := start(t), t.Context()
	dry := list("Ann Lee", "Bo Wu")
	dry.DryRun = true
	seen, err := s.clubs.Enrol(ctx, s.teacher, s.class.ID, dry)
	require.NoError(t, err)
	assert.Equal(t, []club.Card{{RealName: "Ann Lee"}, {RealName: "Bo Wu"}}, seen.Cards)
	assert.Zero(t, servicetest.Value[int](s.Club, `SELECT count(managed_by) FROM players`))

	var uploads sync.WaitGroup
	for range 3 {
		uploads.Go(func() { assert.Empty(t, code(s.clubs.Enrol(ctx, s.teacher, s.class.ID, list("Ann Lee", "Bo Wu")))) })
	}
	uploads.Wait()
	assert.Len(t, s.enrol("ANN LEE", "Bo Wu", "Ann Lee"), 1)
	taken := club.Roster{People: []roster.Person{{RealName: "Cy Oh"}, {RealName: "Di Ma", Username: "Teacher"}}}
	assert.Equal(t, domain.CodeNameTaken, code(s.clubs.Enrol(ctx, s.teacher, s.class.ID, taken)))
	assert.Equal(t, 3, servicetest.Value[int](s.Club, `SELECT count(managed_by) FROM players`))
}

func TestManagedAccountIsRestrictedUntilItsClubEnds(t *testing.T) {
	s, ctx := start(t), t.Context()
	login, stranger := s.enrol("Ann Lee")[0], s.Register("stranger")
	ann := login.Player
	s.Ask(ann, domain.GameRequest{Opponent: "stranger"}).Refused(account.CodeManaged)
	s.Ask(stranger, domain.GameRequest{Opponent: ann.Name, Challenge: true}).Refused(account.CodeManaged)
	s.Join(ann, s.Ask(stranger, domain.GameRequest{Seek: true}).Fresh().ID).Refused(account.CodeManaged)
	s.Join(stranger, s.Ask(ann, domain.GameRequest{Unlisted: true}).Fresh().ID).Refused(account.CodeManaged)
	s.Ask(ann, domain.GameRequest{Opponent: domain.ComputerName}).Fresh()
	seek := s.Ask(ann, domain.GameRequest{Seek: true}).Fresh()
	assert.Equal(t, domain.Active, s.Join(s.teacher, seek.ID).Game().Status)
	for _, refusal := range []domain.Code{
		domain.CodeOf(s.Service.DeleteAccount(ctx, ann)), domain.CodeOf(s.clubs.Remove(ctx, ann, s.class.ID, ann.Name)),
		domain.CodeOf(s.Service.SetPassword(ctx, login, domain.PasswordRequest{Password: "a new password"})),
		domain.CodeOf(s.clubs.MayFound(ctx, ann)), domain.CodeOf(app.NewAdmin(s.Store, s.Service).SetAdmin(ctx, access.Operator, ann.Name, true)),
		code(s.clubs.UpdateMember(ctx, s.teacher, s.class.ID, ann.Name, club.MemberUpdate{Role: new("organiser")})),
	} {
		assert.Equal(t, account.CodeManaged, refusal)
	}
	for range 2 {
		require.NoError(t, s.clubs.Delete(ctx, s.teacher, s.class.ID))
	}
	s.Ask(ann, domain.GameRequest{Opponent: "stranger"}).Fresh()
	assert.Zero(t, servicetest.Value[int](s.Club, `SELECT count(real_name) FROM club_members`))
}

func TestOrganiserTouchesOnlyAccountsThatTheClubMade(t *testing.T) {
	s, ctx := start(t), t.Context()
	ann, guest, other := s.enrol("Ann Lee")[0], s.join("guest"), s.found(s.teacher)
	_, err := s.clubs.Add(ctx, s.teacher, other.ID, []string{ann.Player.Name})
	require.NoError(t, err)
	for id, name := range map[string]string{s.class.ID: "guest", other.ID: ann.Player.Name} {
		assert.Equal(t, domain.CodeForbidden, code(s.clubs.Reset(ctx, s.teacher, id, []string{name})))
		assert.Equal(t, domain.CodeForbidden, code(s.clubs.UpdateMember(ctx, s.teacher, id, name, club.MemberUpdate{Name: new("x")})))
	}
	assert.Equal(t, domain.CodeForbidden, code(s.clubs.Add(ctx, guest, s.found(guest).ID, []string{ann.Player.Name})))
	assert.Equal(t, domain.CodeForbidden, domain.CodeOf(s.clubs.Remove(ctx, s.teacher, s.class.ID, "teacher")))
	cards, err := s.clubs.Reset(ctx, s.teacher, s.class.ID, nil)
	require.NoError(t, err)
	assert.Len(t, cards, 1)
	assert.Equal(t, domain.CodeUnauthorized, code(s.Service.Authenticate(ctx, ann.Token)))
	require.NoError(t, s.clubs.Remove(ctx, s.teacher, s.class.ID, "guest"))
	assert.Equal(t, domain.CodeForbidden, code(s.clubs.Join(ctx, guest, s.class.ID, s.class.JoinCode)))
}

func TestTableAndGamesAreAmongMembers(t *testing.T) {
	s := start(t)
	ann, bo, stranger := s.join("ann"), s.join("bo"), s.Register("stranger")
	for range 3 {
		s.Win(bo, ann)
	}
	s.Win(s.teacher, stranger)
	rows := servicetest.All(t, 2, func(page domain.PageRequest) (domain.Page[domain.TableRow], error) {
		return s.clubs.Table(t.Context(), ann, s.class.ID, domain.TableFilter{By: domain.ByPoints, MaxPerPair: new(2)}, page)
	})
	require.Len(t, rows, 3)
	assert.Equal(t, []any{"bo", 2.0, "teacher", 3}, []any{rows[0].Player.Name, rows[0].Score, rows[2].Player.Name, rows[2].Rank})
	assert.Greater(t, rows[2].Rating, 1500.0)
	s.Create(ann, bo)
	s.Create(ann, stranger)
	assert.Len(t, s.Listed(domain.GameFilter{Club: s.class.Key}), 4)
	assert.Empty(t, s.Listed(domain.GameFilter{Club: s.class.Key, Player: "stranger"}))
}

func TestVerifyMendsAPupilWithNoClub(t *testing.T) {
	s := start(t)
	s.Exec(`DELETE FROM club_members WHERE player_id = $1`, s.enrol("Ann Lee")[0].Player.Key)
	found, err := s.Store.Verify(t.Context(), store.VerifyOptions{Repair: true})
	require.NoError(t, err)
	assert.Equal(t, 1, found.Differences)
}
