package app;

import java.util.Scanner;
import game.Board;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Board board = new Board(in.nextInt());
        for (int k = in.nextInt(); k > 0; k--) board.addApple(in.nextInt(), in.nextInt());
        for (int l = in.nextInt(); l > 0; l--) board.addTurn(in.nextInt(), in.next().equals("D"));
        System.out.println(board.play());
    }
}
