package tournament

import (
	"context"
	"log/slog"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// Store keeps tournaments.
type Store interface{}

// Service runs tournaments.
type Service struct{}

// View is a tournament at one point of its log. It is shared: do not change it.
type View struct {
	Tournament
	// Version grows with every change.
	Version int64
	// Entrants are in the order of their seeds, and then of entry.
	Entrants []Entrant
	// Pairings are in the order of their ids, which in a knockout's round is that of the bracket.
	Pairings []Pairing
}

// Stream tells one viewer of a tournament's changes.
type Stream struct{}

var errPending = domain.Errorf(domain.CodeUnavailable, "Tournaments are not ready.")

func New(store Store, games *domain.Service, logger *slog.Logger) *Service { return &Service{} }

func (s *Service) Run(ctx context.Context) {}
func (s *Service) Computations() int64     { return 0 }

func (v *View) Standings() []Standing                        { return nil }
func (v *View) StandingsAfter(round int) []Standing          { return nil }
func (v *View) InRound(round int) []Pairing                  { return nil }
func (v *View) Entrant(player domain.Player) (Entrant, bool) { return Entrant{}, false }

// GameOf returns the id of the player's oldest unfinished game, or "".
func (v *View) GameOf(player domain.Player) string { return "" }

func (st *Stream) Wake() <-chan struct{} { return nil }
func (st *Stream) View() *View           { return nil }
func (st *Stream) Done() bool            { return true }
func (st *Stream) Close()                {}

func (s *Service) View(ctx context.Context, id string) (*View, error) { return nil, errPending }
func (s *Service) Watch(ctx context.Context, viewer domain.Viewer, id string) (*Stream, error) {
	return nil, errPending
}
func (s *Service) List(ctx context.Context, filter Filter, page domain.PageRequest) (domain.Page[Tournament], error) {
	return domain.Page[Tournament]{}, nil
}
func (s *Service) MayRun(ctx context.Context, caller domain.Player, t Tournament) (bool, error) {
	return false, errPending
}
func (s *Service) Create(ctx context.Context, caller domain.Player, req Request) (view *View, created bool, err error) {
	return nil, false, errPending
}
func (s *Service) Change(ctx context.Context, caller domain.Player, id string, req Request) (*View, error) {
	return nil, errPending
}
func (s *Service) Enter(ctx context.Context, caller domain.Player, id string, names []string) (*View, error) {
	return nil, errPending
}
func (s *Service) EnterClub(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return nil, errPending
}
func (s *Service) SetAbsent(ctx context.Context, caller domain.Player, id, name string, absent bool) (*View, error) {
	return nil, errPending
}
func (s *Service) Withdraw(ctx context.Context, caller domain.Player, id, name string) (*View, error) {
	return nil, errPending
}
func (s *Service) Start(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return nil, errPending
}
func (s *Service) Next(ctx context.Context, caller domain.Player, id string, round int, force bool) (*View, error) {
	return nil, errPending
}
func (s *Service) Finish(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return nil, errPending
}
func (s *Service) Cancel(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return nil, errPending
}
func (s *Service) Pause(ctx context.Context, caller domain.Player, id string, until time.Time) (*View, error) {
	return nil, errPending
}
func (s *Service) Resume(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return nil, errPending
}
func (s *Service) Rule(ctx context.Context, caller domain.Player, id string, pairing int, points [2]float64, forfeit Forfeit) (*View, error) {
	return nil, errPending
}
