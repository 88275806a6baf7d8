import java.util.Random;
import java.util.Scanner;

/** A player for any game, over the protocol of gamebox-exec(5). */
public class Main {
    static final Random random = new Random();

    /** Returns one of the legal moves. The position is in its game's one-line format. */
    static String choose(String position, String[] moves) {
        return moves[random.nextInt(moves.length)];
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        String position = "";
        String[] moves = {};
        while (input.hasNextLine()) {
            String[] parts = input.nextLine().split(" ", 2);
            String key = parts[0];
            if (key.equals("seed")) {
                random.setSeed(Long.parseLong(parts[1]));
            } else if (key.equals("position")) {
                position = parts[1];
            } else if (key.equals("moves")) {
                moves = parts[1].split(" ");
            } else if (key.equals("go")) {
                System.out.println(choose(position, moves));
            }
        }
    }
}
