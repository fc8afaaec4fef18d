package send

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/wire"
)

type webhookBody struct {
	Type      notice.Kind `json:"type"`
	Timestamp wire.Time   `json:"timestamp"`
	Data      webhookData `json:"data"`
}

type webhookData struct {
	Player     wire.Player       `json:"player"`
	Text       string            `json:"text"`
	Game       wire.Game         `json:"game,omitzero"`
	Tournament webhookTournament `json:"tournament,omitzero"`
}

type webhookTournament struct {
	ID string `json:"id"`
}

// post sends a message as Standard Webhooks says. Each try is signed anew, under the same id.
func (s *Sender) post(ctx context.Context, c notice.Channel, m notice.Message) error {
	data := webhookData{Player: wire.NewPlayer(c.Player), Text: m.Text(), Tournament: webhookTournament{m.TournamentID}}
	if m.Game != nil {
		data.Game = wire.NewGame(m.Game)
	}
	body, err := json.Marshal(webhookBody{m.Kind, wire.Time{Time: m.CreatedAt}, data})
	if err != nil {
		return err
	}
	signer, err := standardwebhooks.NewWebhook(c.Secret)
	if err != nil {
		return err
	}
	id, now := "msg_"+m.ID(), time.Now()
	signature, err := signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.Target, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set(standardwebhooks.HeaderWebhookID, id)
	req.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	_, err = s.web.Do(req) //nolint:bodyclose // Do has closed it.
	return err
}
