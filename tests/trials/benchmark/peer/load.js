// Plays games on server.js at once, and prints the moves a second.
// Usage: node load.js PORT GAMES MOVES
// A move counts when its player gets the update. boardgame.io sends that before it has saved it.
const { io } = require("socket.io-client");

const [port, gameCount, moveCount] = process.argv.slice(2).map(Number);
const origin = `http://127.0.0.1:${port}`;

async function post(path, body) {
  const headers = { "content-type": "application/json", connection: "close" };
  const sent = { method: "POST", headers, body: JSON.stringify(body) };
  return (await fetch(`${origin}/games/cards/${path}`, sent)).json();
}

async function newGame() {
  const { matchID: id } = await post("create", { numPlayers: 2 });
  const seats = [];
  for (const playerID of "01") {
    const joined = await post(`${id}/join`, { playerID, playerName: playerID });
    seats.push({ id, playerID, credentials: joined.playerCredentials });
  }
  // Only now, since the server can lose a join that comes while another player connects.
  for (const seat of seats) {
    seat.socket = io(`${origin}/cards`, { transports: ["websocket"], forceNew: true });
    await new Promise((done) => {
      seat.socket.once("matchData", done).emit("sync", id, seat.playerID, seat.credentials, 2);
    });
  }
  return seats;
}

function move({ id, playerID, credentials, socket }, number) {
  const payload = { type: "play", args: [number % 5], playerID, credentials };
  return new Promise((done) => {
    const check = (_id, state) => state._stateID === number + 1 && done(socket.off("update", check));
    socket.on("update", check).emit("update", { type: "MAKE_MOVE", payload }, number, id, playerID);
  });
}

async function playGame(seats) {
  for (let number = 0; number < moveCount; number++) await move(seats[number % 2], number);
}

async function main() {
  const games = [];
  while (games.length < gameCount) games.push(await newGame());
  const began = performance.now();
  await Promise.all(games.map(playGame));
  console.log((1000 * gameCount * moveCount) / (performance.now() - began));
  process.exit(0);
}

main();
