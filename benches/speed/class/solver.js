const words = require("fs").readFileSync("/dev/stdin").toString().trim().split(/\s+/).reverse();
const n = Number(words.pop());
const board = Array.from({ length: n + 1 }, () => Array(n + 1).fill(0));
for (let left = Number(words.pop()); left > 0; left--) board[words.pop()][words.pop()] = 2;
const turns = new Map();
for (let left = Number(words.pop()); left > 0; left--) turns.set(Number(words.pop()), words.pop());

const [dr, dc] = [[0, 1, 0, -1], [1, 0, -1, 0]];
const snake = [[1, 1]];
board[1][1] = 1;
let [row, col, heading, second] = [1, 1, 0, 0];
while (true) {
  second++;
  row += dr[heading];
  col += dc[heading];
  if (row < 1 || row > n || col < 1 || col > n || board[row][col] === 1) break;
  if (board[row][col] !== 2) {
    const [tailRow, tailCol] = snake.shift();
    board[tailRow][tailCol] = 0;
  }
  board[row][col] = 1;
  snake.push([row, col]);
  if (turns.has(second)) heading = (heading + (turns.get(second) === "D" ? 1 : 3)) % 4;
}
console.log(second);
