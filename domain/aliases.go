package domain

import (
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/live"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/study"
)

// This file gives package domain the names that other packages define. Each is
// documented where it is defined.

// The types of the rules.
type (
	Board          = game.Board
	Cell           = game.Cell
	Clock          = game.Clock
	Code           = game.Code
	Ending         = game.Ending
	Entry          = game.Entry
	Error          = game.Error
	Game           = game.Game
	Kind           = game.Kind
	Level          = game.Level
	Mark           = game.Mark
	Player         = game.Player
	ForbiddenCell  = game.ForbiddenCell
	Foul           = game.Foul
	OpeningRule    = game.OpeningRule
	Phase          = game.Phase
	Record         = game.Record
	Result         = game.Result
	Rule           = game.Rule
	Setup          = game.Setup
	Stamp          = game.Stamp
	Status         = game.Status
	Step           = game.Step
	Tally          = game.Tally
	Variant        = game.Variant
	VariantRequest = game.VariantRequest
)

// The types of accounts.
type (
	AccountStore    = account.Store
	Credentials     = account.Credentials
	Digest          = account.Digest
	Login           = account.Login
	NewPlayer       = account.NewPlayer
	PasswordChange  = account.PasswordChange
	PasswordRequest = account.PasswordRequest
	PlayerStore     = account.PlayerStore
	SignUp          = account.SignUp
)

// The types of lists.
type (
	GameFilter  = catalog.Filter
	GameQuery   = catalog.Query
	Page[T any] = paging.Page[T]
	PageRequest = paging.Request
	Period      = paging.Period
	Position    = paging.Position
)

// The types of tables and ratings.
type (
	Order           = leaderboard.Order
	Profile         = leaderboard.Profile
	RatingPoint     = leaderboard.RatingPoint
	RatingQuery     = leaderboard.RatingQuery
	Standing        = leaderboard.Standing
	TableFilter     = leaderboard.TableFilter
	TableQuery      = leaderboard.TableQuery
	TableRow        = leaderboard.TableRow
	TableStore      = leaderboard.Store
	VariantStanding = leaderboard.VariantStanding
)

// The types of live events.
type (
	Event      = live.Event
	EventStore = live.Store
	News       = live.News
	PlayerGame = live.PlayerGame
	Stream     = live.Stream
	Viewer     = live.Viewer
	Watch      = live.Watch
)

// The types of study.
type (
	Engine         = study.Engine
	Exploration    = study.Exploration
	ExploredMove   = study.ExploredMove
	ExplorerFilter = study.ExplorerFilter
	ExplorerStore  = study.ExplorerStore
	ReviewedMove   = study.ReviewedMove
	Verdict        = study.Verdict
)

// The constants of accounts, limits and tables.
const (
	MaxNameLength    = account.MaxNameLength
	ResetValidity    = account.ResetValidity
	DefaultRateLimit = limit.DefaultRate
	ByRating         = leaderboard.ByRating
	ByPoints         = leaderboard.ByPoints
)

// The constants of the rules.
const (
	X = game.X
	O = game.O

	Freestyle     = game.Freestyle
	Exact         = game.Exact
	Renju         = game.Renju
	Caro          = game.Caro
	MinSide       = game.MinSide
	MaxSide       = game.MaxSide
	FreeCell      = game.FreeCell
	ExplorerPlies = game.ExplorerPlies
	NoMove        = game.NoMove
	ComputerName  = game.ComputerName
	DeletedName   = game.DeletedName

	Swap2            = game.Swap2
	MinSwap2Side     = game.MinSwap2Side
	PhaseOpening     = game.PhaseOpening
	PhaseChoice      = game.PhaseChoice
	PhaseFinalChoice = game.PhaseFinalChoice

	Overline    = game.Overline
	DoubleFour  = game.DoubleFour
	DoubleThree = game.DoubleThree

	Waiting  = game.Waiting
	Active   = game.Active
	Finished = game.Finished
	Aborted  = game.Aborted

	Win  = game.Win
	Draw = game.Draw
	Loss = game.Loss

	EndingLine        = game.EndingLine
	EndingBoardFull   = game.EndingBoardFull
	EndingResignation = game.EndingResignation
	EndingTimeout     = game.EndingTimeout
	EndingAgreement   = game.EndingAgreement
	EndingForfeit     = game.EndingForfeit
	EndingDecision    = game.EndingDecision
	EndingVoid        = game.EndingVoid

	LevelRandom = game.LevelRandom
	LevelEasy   = game.LevelEasy
	LevelMedium = game.LevelMedium
	LevelHard   = game.LevelHard

	KindPlace       = game.KindPlace
	KindJoin        = game.KindJoin
	KindResign      = game.KindResign
	KindTimeout     = game.KindTimeout
	KindDrawOffer   = game.KindDrawOffer
	KindDrawAccept  = game.KindDrawAccept
	KindDrawDecline = game.KindDrawDecline
	KindForfeit     = game.KindForfeit
	KindDecision    = game.KindDecision
	KindVoid        = game.KindVoid
	KindPause       = game.KindPause
	KindSwap        = game.KindSwap

	CodeGameOver            = game.CodeGameOver
	CodeNotYourTurn         = game.CodeNotYourTurn
	CodeOutOfRange          = game.CodeOutOfRange
	CodePositionTaken       = game.CodePositionTaken
	CodeInvalidRequest      = game.CodeInvalidRequest
	CodeInvalidValue        = game.CodeInvalidValue
	CodeInvalidRecord       = game.CodeInvalidRecord
	CodeUnauthorized        = game.CodeUnauthorized
	CodeForbidden           = game.CodeForbidden
	CodeNotFound            = game.CodeNotFound
	CodeNameTaken           = game.CodeNameTaken
	CodeSeatTaken           = game.CodeSeatTaken
	CodeNotStarted          = game.CodeNotStarted
	CodeNotOver             = game.CodeNotOver
	CodeStaleMove           = game.CodeStaleMove
	CodeRoundOpen           = game.CodeRoundOpen
	CodeTournamentClosed    = game.CodeTournamentClosed
	CodeDrawRefused         = game.CodeDrawRefused
	CodeIdempotencyConflict = game.CodeIdempotencyConflict
	CodeTooLarge            = game.CodeTooLarge
	CodeRateLimited         = game.CodeRateLimited
	CodeUnavailable         = game.CodeUnavailable
	CodeChallengesClosed    = game.CodeChallengesClosed
	CodeForbiddenMove       = game.CodeForbiddenMove
	CodeWrongPhase          = game.CodeWrongPhase
)

// NewBoard is [game.NewBoard].
func NewBoard(v Variant, first Mark) *Board { return game.NewBoard(v, first) }

// RestoreBoard is [game.RestoreBoard].
func RestoreBoard(v Variant, next Mark, at func(Cell) Mark) *Board {
	return game.RestoreBoard(v, next, at)
}

// Replay is [game.Replay].
func Replay(r *Record) (*Game, error) { return game.Replay(r) }

// ReplayTo is [game.ReplayTo].
func ReplayTo(r *Record, seq int) (*Game, error) { return game.ReplayTo(r, seq) }

// DefaultVariant is [game.DefaultVariant].
func DefaultVariant() Variant { return game.DefaultVariant() }

// ParseVariant is [game.ParseVariant].
func ParseVariant(text string) (Variant, error) { return game.ParseVariant(text) }

// ParseRule is [game.ParseRule].
func ParseRule(text string) (Rule, error) { return game.ParseRule(text) }

// Rules is [game.Rules].
func Rules() []Rule { return game.Rules() }

// ParseOpeningRule is [game.ParseOpeningRule].
func ParseOpeningRule(text string) (OpeningRule, error) { return game.ParseOpeningRule(text) }

// ParseWord is [game.ParseWord].
func ParseWord[W ~string](field, text string, choices ...W) (W, error) {
	return game.ParseWord(field, text, choices...)
}

// ResultOf is [game.ResultOf].
func ResultOf(mark, winner Mark) Result { return game.ResultOf(mark, winner) }

// TallyOf is [game.TallyOf].
func TallyOf(result Result, n int) Tally { return game.TallyOf(result, n) }

// Steps is [game.Steps].
func Steps(v Variant, moves []Cell) []Step { return game.Steps(v, moves) }

// FormatGrid is [game.FormatGrid].
func FormatGrid(grid [][]string) string { return game.FormatGrid(grid) }

// TurnMessage is [game.TurnMessage].
func TurnMessage(mark string) string { return game.TurnMessage(mark) }

// ResultMessage is [game.ResultMessage].
func ResultMessage(winner string) string { return game.ResultMessage(winner) }

// Errorf is [game.Errorf].
func Errorf(code Code, format string, args ...any) *Error { return game.Errorf(code, format, args...) }

// CodeOf is [game.CodeOf].
func CodeOf(err error) Code { return game.CodeOf(err) }

// Rate is [leaderboard.Rate].
func Rate(x, o Standing, winner Mark, at time.Time) (newX, newO Standing) {
	return leaderboard.Rate(x, o, winner, at)
}
