package notice

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// Store keeps notices and channels.
type Store interface {
	// Notices returns a player's notices, newest first, from a position on if there is one.
	Notices(ctx context.Context, player int32, start *paging.Position, limit int) ([]Notice, error)
	Unread(ctx context.Context, player int32) (int, error)
	MarkRead(ctx context.Context, player int32) error
	// Queue lists the events, and puts them in the outbox of each channel that wants them.
	Queue(ctx context.Context, events []Event) error

	// Channels returns a player's channels, oldest first.
	Channels(ctx context.Context, player int32) ([]Channel, error)
	// Channel finds anyone's channel, or answers CodeNotFound.
	Channel(ctx context.Context, id string) (Channel, error)
	// SaveChannel adds a channel, or renews the player's one with that kind and target. It queues a
	// Confirmation for one that needs it. It returns game.ErrConflict if they have so many others.
	SaveChannel(ctx context.Context, c Channel, most int) (Channel, error)
	DeleteChannel(ctx context.Context, player int32, id string) error
	ConfirmChannel(ctx context.Context, channel int64) error
	// NoteTest records how a test went. One with no failure switches the channel on.
	NoteTest(ctx context.Context, channel int64, failure string) error
	// QueueReset puts a PasswordReset in a channel's outbox.
	QueueReset(ctx context.Context, channel int64) error

	// Spend counts one use under a key, for all servers. If the key has had so many uses in
	// its window, it returns how long that still lasts.
	Spend(ctx context.Context, key account.Digest, most int, window time.Duration) (wait time.Duration, err error)
	// PushKeys returns the server's keys. If it has none yet, it stores those that generate makes.
	PushKeys(ctx context.Context, generate func() (PushKeys, error)) (PushKeys, error)
}

// Outbox is the store as a Worker needs it.
type Outbox interface {
	// Queued receives after this server has committed something to the outbox.
	Queued() <-chan struct{}
	// Claim reserves channels that have something due, the longest waiting first. It also returns
	// how long the oldest due item of any working channel has waited.
	Claim(ctx context.Context, most int, lease time.Duration, mail bool) (channels []int64, lag time.Duration, err error)
	// Load returns a channel with its items, those that are due first and then by age. It
	// answers CodeNotFound if the channel was deleted.
	Load(ctx context.Context, channel int64, most int) (Batch, error)
	// LoadGames returns the records with these keys, but for those that it cannot read.
	LoadGames(ctx context.Context, keys []int64) ([]*game.Record, error)
	// SetResetCode replaces the code that was last mailed to a channel.
	SetResetCode(ctx context.Context, channel int64, code account.Digest, validFor time.Duration) error
	// Settle stores what became of a batch, and ends the channel's reservation.
	Settle(ctx context.Context, s Settlement) error
	// Purge removes old notices, spent quotas, and addresses that nobody confirmed in time.
	Purge(ctx context.Context, unconfirmedLife time.Duration) error
}

// Batch is a channel and what waits for it.
type Batch struct {
	Channel Channel
	Items   []Item
	Now     time.Time
}

// Item is a row of the outbox.
type Item struct {
	Key                   int64
	Kind                  Kind
	Game                  int64 // 0 if it is about none
	Seq                   int
	TournamentID, Wording string
	CreatedAt, DueAt      time.Time
	Failures              int
	FirstFailure          time.Time
}

// Settlement is what became of a Batch.
type Settlement struct {
	Channel Channel // as it is to be stored
	// Done are the keys of the items to remove, and Later the items that stay, with their new times.
	Done  []int64
	Later []Item
	// RestUntil is when the channel may be claimed again.
	RestUntil time.Time
	// Dead, unless it is nil, switches the channel off and tells its owner. Delete removes it too.
	Dead   *Event
	Delete bool
}

// PushKeys identify this server to push services (RFC 8292). Both are in base64url.
type PushKeys struct{ Public, Private string }

// Message is a notice as it is sent.
type Message struct {
	Notice
	// Game is the game just after what the notice tells of, and Moves are its marks in order.
	Game  *game.Game
	Moves []game.Cell
	// ResetCode comes with a PasswordReset.
	ResetCode string
}

// ErrGone is a receiver's answer that it wants nothing more.
var ErrGone = errors.New("the receiver says that this address is gone")

// Sender reaches channels.
type Sender interface {
	OffersMail() bool
	// Check refuses a new channel that cannot be reached, or must not be. It returns its Target in clean form.
	Check(ctx context.Context, c Channel) (string, error)
	// Send delivers one request or mail; only a mail holds several messages. An error's
	// text is shown to the channel's owner, and what it wraps is for the operator.
	Send(ctx context.Context, c Channel, messages []Message) error
	// PushKey returns the public one of the PushKeys.
	PushKey(ctx context.Context) (string, error)
}
