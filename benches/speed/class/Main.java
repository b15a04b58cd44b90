import java.io.*;
import java.util.*;

public class Main {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine());
        int[][] board = new int[n + 1][n + 1];
        for (int left = Integer.parseInt(in.readLine()); left > 0; left--) {
            StringTokenizer words = new StringTokenizer(in.readLine());
            board[Integer.parseInt(words.nextToken())][Integer.parseInt(words.nextToken())] = 2;
        }
        Map<Integer, String> turns = new HashMap<>();
        for (int left = Integer.parseInt(in.readLine()); left > 0; left--) {
            StringTokenizer words = new StringTokenizer(in.readLine());
            turns.put(Integer.parseInt(words.nextToken()), words.nextToken());
        }
        Deque<int[]> snake = new LinkedList<>();
        snake.add(new int[] {1, 1});
        board[1][1] = 1;
        int row = 1, col = 1, heading = 0, second = 0;
        while (true) {
            second++;
            row += DR[heading];
            col += DC[heading];
            if (row < 1 || row > n || col < 1 || col > n || board[row][col] == 1) break;
            if (board[row][col] != 2) {
                int[] tail = snake.pollFirst();
                board[tail[0]][tail[1]] = 0;
            }
            board[row][col] = 1;
            snake.add(new int[] {row, col});
            if (turns.containsKey(second)) heading = (heading + (turns.get(second).equals("D") ? 1 : 3)) % 4;
        }
        System.out.println(second);
    }
}
