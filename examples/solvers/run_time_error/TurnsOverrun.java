import java.util.Scanner;

/** Crashes: the list of turns is read past its end once the snake outlives the last turn. */
public class TurnsOverrun {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int size = in.nextInt();
        boolean[][] apple = new boolean[size + 1][size + 1];
        for (int left = in.nextInt(); left > 0; left--) apple[in.nextInt()][in.nextInt()] = true;
        int[][] turns = new int[in.nextInt()][];
        for (int i = 0; i < turns.length; i++) turns[i] = new int[] {in.nextInt(), in.next().equals("D") ? 1 : -1};

        Integer[][] visited = new Integer[size + 1][size + 1];
        visited[1][1] = 0;
        int row = 1, col = 1, down = 0, right = 1, length = 1, second = 0, nextTurn = 0;
        while (true) {
            second++;
            row += down;
            col += right;
            if (Math.min(row, col) < 1 || Math.max(row, col) > size) break;
            if (visited[row][col] != null && second - visited[row][col] <= length) break;
            visited[row][col] = second;
            if (apple[row][col]) length++;
            apple[row][col] = false;
            if (turns[nextTurn][0] == second) {
                int sign = turns[nextTurn++][1], wasDown = down;
                down = sign * right;
                right = -sign * wasDown;
            }
        }
        System.out.println(second);
    }
}
