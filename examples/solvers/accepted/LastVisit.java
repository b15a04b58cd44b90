import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

/** Keeps no body: a cell is body if the head was there within the last `length` seconds. */
public class LastVisit {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int size = in.nextInt();
        boolean[][] apple = new boolean[size + 1][size + 1];
        for (int left = in.nextInt(); left > 0; left--) apple[in.nextInt()][in.nextInt()] = true;
        Map<Integer, Integer> turnSign = new HashMap<>();
        for (int left = in.nextInt(); left > 0; left--) turnSign.put(in.nextInt(), in.next().equals("D") ? 1 : -1);

        Integer[][] visited = new Integer[size + 1][size + 1];
        visited[1][1] = 0;
        int row = 1, col = 1, down = 0, right = 1, length = 1, second = 0;
        while (true) {
            second++;
            row += down;
            col += right;
            if (Math.min(row, col) < 1 || Math.max(row, col) > size) break;
            if (visited[row][col] != null && second - visited[row][col] <= length) break;
            visited[row][col] = second;
            if (apple[row][col]) length++;
            apple[row][col] = false;
            Integer sign = turnSign.get(second);
            if (sign != null) {
                int wasDown = down;
                down = sign * right;
                right = -sign * wasDown;
            }
        }
        System.out.println(second);
    }
}
