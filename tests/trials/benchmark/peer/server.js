// A two-player card game with hidden hands, on boardgame.io with Postgres.
// Usage: node server.js PORT DATABASE_URL
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const [port, databaseUrl] = process.argv.slice(2);

// Play a card and draw one. The state stays the same size, and only the log grows.
function play({ G, playerID }, index) {
  const hand = G.hands[playerID];
  if (!(index in hand)) return INVALID_MOVE;
  if (G.top !== null) G.deck.push(G.top);
  [G.top] = hand.splice(index, 1, G.deck.shift());
}

const cards = {
  name: "cards",
  disableUndo: true,
  setup: ({ random }) => {
    const deck = random.Shuffle([...Array(52).keys()]);
    return { hands: { 0: deck.splice(0, 5), 1: deck.splice(0, 5) }, deck, top: null };
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play: { client: false, move: play } },
  playerView: ({ G, playerID }) => ({ top: G.top, hand: G.hands[playerID] ?? null }),
};

const db = new PostgresStore(databaseUrl, { logging: false });
// A bare port would listen on every interface. This value goes straight to listen().
Server({ games: [cards], db, origins: [] }).run({ port: { port: +port, host: "127.0.0.1" } });
