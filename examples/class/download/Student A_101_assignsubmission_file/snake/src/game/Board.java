package game;

import java.util.*;

public class Board {
    private final int size;
    private final Set<List<Integer>> apples = new HashSet<>();
    private final Map<Integer, Boolean> turnsRight = new HashMap<>();

    public Board(int size) { this.size = size; }

    public void addApple(int row, int column) { apples.add(Arrays.asList(row, column)); }

    public void addTurn(int second, boolean right) { turnsRight.put(second, right); }

    public int play() {
        Deque<List<Integer>> body = new ArrayDeque<>();
        body.add(Arrays.asList(1, 1));
        int row = 1, column = 1, down = 0, right = 1;
        for (int second = 1; ; second++) {
            List<Integer> head = Arrays.asList(row += down, column += right);
            if (Math.min(row, column) < 1 || Math.max(row, column) > size || body.contains(head)) return second;
            body.add(head);
            if (!apples.remove(head)) body.poll();
            if (turnsRight.containsKey(second)) {
                int sign = turnsRight.get(second) ? 1 : -1, before = down;
                down = sign * right;
                right = -sign * before;
            }
        }
    }
}
