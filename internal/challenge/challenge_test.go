package challenge_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/challenge"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var (
	asking  = domain.GameRequest{Challenge: true, Clock: &domain.Clock{Initial: time.Minute}}
	seeking = domain.GameRequest{Seek: true, Clock: &domain.Clock{Initial: time.Minute}}
)

func start(t *testing.T) (c *servicetest.Club, s challenge.Service, ann, bob domain.Player) {
	t.Helper()
	t.Parallel()
	c = servicetest.Start(t)
	t.Cleanup(c.Verify)
	return c, challenge.Service{Store: c.Store.Challenges(), Games: domain.Extend(c.Service)}, c.Register("ann"), c.Register("bob")
}

func TestAChallengeKeepsItsSeatAndRunsNoTime(t *testing.T) {
	c, s, ann, bob := start(t)
	cat := c.Register("cat")
	g := c.Create(ann, bob, asking)
	assert.Equal(t, []string{g.ID}, c.Listed(domain.GameFilter{Invited: "BOB"}))
	for _, filter := range []domain.GameFilter{{Status: domain.Waiting}, {Turn: "ann"}, {Turn: "bob"}, {Invited: "ann"}} {
		assert.Empty(t, c.Listed(filter), "%+v", filter)
	}
	for _, other := range []domain.Player{ann, cat} {
		c.Join(other, g.ID).Refused(domain.CodeForbidden)
		_, err := s.Decline(t.Context(), other, g.ID)
		assert.Equal(t, domain.CodeForbidden, domain.CodeOf(err))
	}
	c.Advance(13 * 24 * time.Hour)
	g = c.Join(bob, g.ID).Game()
	assert.Equal(t, g.UpdatedAt.Add(time.Minute), g.Deadline())
	assert.Equal(t, g.Seq, c.Join(bob, g.ID).Game().Seq)
	assert.Empty(t, c.Listed(domain.GameFilter{Invited: "bob"}))
	_, err := s.Decline(t.Context(), bob, g.ID)
	assert.Equal(t, domain.CodeSeatTaken, domain.CodeOf(err))
}

func TestAChallengeIsDeclinedOrLapses(t *testing.T) {
	c, s, ann, bob := start(t)
	declined, lapsed := c.Create(ann, bob, asking), c.Create(ann, bob, asking)
	for range 2 {
		g, err := s.Decline(t.Context(), bob, declined.ID)
		require.NoError(t, err)
		assert.Equal(t, domain.Aborted, g.Status)
	}
	c.Join(bob, declined.ID).Refused(domain.CodeGameOver)
	c.Advance(14*24*time.Hour + time.Second)
	c.Join(bob, lapsed.ID).Refused(domain.CodeGameOver)
	assert.Empty(t, c.Listed(domain.GameFilter{Player: "bob"}))
}

func TestChallengesOfBannedAndDeletedPlayers(t *testing.T) {
	c, s, ann, bob := start(t)
	cat := c.Register("cat")
	fromBanned, toDeleted, fromDeleted := c.Create(ann, bob, asking), c.Create(bob, cat, asking), c.Create(cat, bob, asking)
	require.NoError(t, s.Block(t.Context(), ann, "cat"))
	require.NoError(t, c.Store.SetBanned(t.Context(), ann.Key, true))
	require.NoError(t, c.Store.DeletePlayer(t.Context(), cat.Key))
	assert.Empty(t, c.Listed(domain.GameFilter{Invited: "bob"}))
	c.Join(bob, fromBanned.ID).Refused(domain.CodeForbidden)
	c.Join(bob, fromDeleted.ID).Refused(domain.CodeGameOver)
	assert.Equal(t, domain.Aborted, c.Game(toDeleted.ID).Status)
	assert.Zero(t, servicetest.Value[int](c, `SELECT count(*) FROM blocks`))
}

func TestPoliciesApplyToGamesAndRematches(t *testing.T) {
	c, s, ann, bob := start(t)
	first, second := c.Win(ann, bob, domain.GameRequest{Clock: asking.Clock}), c.Win(ann, bob)
	require.NoError(t, s.SetPolicy(t.Context(), bob, challenge.Ask))
	assert.Equal(t, domain.Waiting, c.Create(ann, bob).Status)
	assert.Equal(t, domain.Active, c.Create(bob, ann).Status)
	rematch := c.Rematch(ann, first.ID).Fresh()
	assert.Equal(t, "bob", rematch.Challenged().Name)
	accepted := c.Rematch(bob, first.ID).Repeated()
	assert.Equal(t, rematch.ID, accepted.ID)
	assert.Equal(t, domain.Active, accepted.Status)
	assert.Equal(t, first.Clock, accepted.Clock)

	require.NoError(t, s.SetPolicy(t.Context(), bob, challenge.None))
	c.Ask(ann, domain.GameRequest{Opponent: "bob"}).Refused(game.CodeChallengesClosed)
	c.Rematch(ann, second.ID).Refused(game.CodeChallengesClosed)
	c.Join(ann, c.Ask(bob, domain.GameRequest{}).Fresh().ID).Game()
}

func TestABlockAbortsWhatWasNotTakenUp(t *testing.T) {
	c, s, pest, bob := start(t)
	waiting, started, moved := c.Create(pest, bob, asking), c.Create(pest, bob), c.Create(pest, bob)
	c.Play(moved.ID, pest, bob, servicetest.At(0, 0))
	begun, own, open := c.Begun(pest, bob), c.Create(bob, pest), c.Ask(bob, domain.GameRequest{}).Fresh()
	for range 2 {
		require.NoError(t, s.Block(t.Context(), bob, "ANN"))
	}
	assert.ElementsMatch(t, servicetest.IDs(waiting, started, moved), c.Listed(domain.GameFilter{Status: domain.Aborted}))
	assert.ElementsMatch(t, servicetest.IDs(begun, own), c.Listed(domain.GameFilter{Status: domain.Active}))
	c.Ask(pest, domain.GameRequest{Opponent: "bob"}).Refused(game.CodeChallengesClosed)
	c.Join(pest, open.ID).Refused(game.CodeChallengesClosed)
	require.NoError(t, s.Unblock(t.Context(), bob, "ann"))
	c.Join(pest, open.ID).Game()
	assert.Equal(t, domain.CodeInvalidValue, domain.CodeOf(s.Block(t.Context(), bob, "bob")))
}

func TestAnUnlistedGameIsInNoListWhileItWaits(t *testing.T) {
	c, _, ann, bob := start(t)
	g := c.Ask(ann, domain.GameRequest{Unlisted: true}).Fresh()
	for _, filter := range []domain.GameFilter{{}, {Status: domain.Waiting}, {Player: "ann"}} {
		assert.Empty(t, c.Listed(filter))
		require.NoError(t, c.Service.Export(t.Context(), filter, func(*domain.Record, *domain.Game) error { return assert.AnError }))
	}
	c.Verify()
	c.Join(bob, g.ID).Game()
	assert.Equal(t, []string{g.ID}, c.Listed(domain.GameFilter{}))
}

func TestASeekJoinsOnlyItsLike(t *testing.T) {
	c, s, ann, bob := start(t)
	first := c.Ask(ann, seeking).Fresh()
	assert.Equal(t, first.ID, c.Ask(ann, seeking).Repeated().ID)
	c.Ask(bob, domain.GameRequest{Seek: true}).Fresh()
	c.Ask(bob, domain.GameRequest{Seek: true, Clock: seeking.Clock, Unrated: true}).Fresh()
	c.Ask(bob, domain.GameRequest{Seek: true, Clock: seeking.Clock, Variant: domain.VariantRequest{Rows: new(4)}}).Fresh()

	require.NoError(t, s.Block(t.Context(), bob, "ann"))
	second := c.Ask(bob, seeking).Fresh()
	require.NoError(t, s.Unblock(t.Context(), bob, "ann"))
	keyed := seeking
	keyed.IdempotencyKey = "once"
	for range 2 {
		joined := c.Ask(ann, keyed).Repeated()
		assert.Equal(t, second.ID, joined.ID)
		assert.Equal(t, domain.Active, joined.Status)
	}
}

func TestSeeksAtOnceOnTwoServersPairUp(t *testing.T) {
	c, _, _, _ := start(t)
	servers, players := []*servicetest.Club{c, c.Second()}, make([]domain.Player, 12)
	for i := range players {
		players[i] = c.Register(fmt.Sprint("seeker", i))
	}
	seats := map[string]int{}
	for _, answer := range servicetest.Together(len(players), func(i int) servicetest.Answer { return servers[i%2].Ask(players[i], seeking) }) {
		seats[answer.Game().ID]++
	}
	assert.Len(t, seats, len(players)/2)
	assert.Len(t, c.Listed(domain.GameFilter{Status: domain.Active}), len(players)/2)
	assert.Empty(t, c.Listed(domain.GameFilter{Status: domain.Waiting}))
}

func TestOnlyAFastSeekLapses(t *testing.T) {
	c, _, ann, bob := start(t)
	fast, slow := c.Ask(ann, seeking).Fresh(), c.Ask(ann, domain.GameRequest{Seek: true}).Fresh()
	c.Advance(11 * time.Minute)
	again := c.Ask(ann, seeking).Fresh()
	assert.Equal(t, domain.Aborted, c.Game(fast.ID).Status)
	c.Advance(11 * time.Minute)
	assert.NotEqual(t, again.ID, c.Ask(bob, seeking).Fresh().ID)
	assert.Equal(t, slow.ID, c.Ask(bob, domain.GameRequest{Seek: true}).Repeated().ID)
}

func TestAKeyThatJoinedASeekCreatesNoOtherGame(t *testing.T) {
	c, _, ann, bob := start(t)
	c.Ask(ann, domain.GameRequest{Seek: true}).Fresh()
	c.Ask(bob, domain.GameRequest{Seek: true, IdempotencyKey: "once"}).Repeated()
	c.Ask(bob, domain.GameRequest{IdempotencyKey: "once"}).Refused(domain.CodeIdempotencyConflict)
}
