// Has boardgame.io, from the given folder, apply one-die moves at its quickest settings, and prints its rates.
process.env.NODE_ENV = "production";
const load = require("node:module").createRequire(`${process.argv[2]}/`);
const { Client } = load("boardgame.io/client");
const { CreateGameReducer, InitializeGame } = load("boardgame.io/internal");

/** Its client slows as its log grows, so the game is short. */
const MOVES = 5000;
const roll = ({ G, random }) => ({ total: G.total + random.D6() });
const game = { setup: () => ({ total: 0 }), moves: { roll }, disableUndo: true, seed: 1 };

function movesASecond(move, total) {
  const from = performance.now();
  for (let count = 0; count < MOVES; count++) move();
  if (total() < MOVES) throw new Error("boardgame.io didn't make its moves");
  return (1000 * MOVES) / (performance.now() - from);
}

const client = Client({ game, numPlayers: 1, debug: false });
client.start();
const moves = movesASecond(client.moves.roll, () => client.getState().G.total);

const reduce = CreateGameReducer({ game });
const move = { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID: "0" } };
let state = InitializeGame({ game, numPlayers: 1 });
const reducer = movesASecond(
  () => (state = reduce(state, move)),
  () => state.G.total,
);
console.log(JSON.stringify({ moves, reducer }));
