import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Scanner;

/**
 * War: plays one round, with all its wars, for each line of two piles on standard input.
 * The line "KS,2D/9H,3C" gives "2D,KS,9H/3C".
 */
class Main {
    private static final String RANKS = "23456789TJQKA";
    private static final int FACE_DOWN = 3;

    /** One player's cards. The pile is a queue: cards leave at the top and return at the bottom. */
    private static final class Player {
        final Queue<String> pile;
        final List<String> laid = new ArrayList<>();

        Player(String cards) {
            pile = new ArrayDeque<>(List.of(cards.split(",")));
        }

        /** Lays cards on the table, and returns the rank of the last, which is face up. */
        int lay(int count) {
            for (int i = 0; i < count; i++) {
                laid.add(pile.remove());
            }
            return RANKS.indexOf(laid.get(laid.size() - 1).charAt(0));
        }

        void takeCardsFrom(Player loser) {
            pile.addAll(laid);
            pile.addAll(loser.laid);
        }
    }

    /** The result of a game that has ended: the player with more cards wins. */
    private static String result(Player first, Player second) {
        if (first.pile.size() == second.pile.size()) {
            return "draw";
        }
        return first.pile.size() > second.pile.size() ? "1" : "2";
    }

    private static String playRound(Player first, Player second) {
        int margin = first.lay(1) - second.lay(1);
        while (margin == 0) {
            if (Math.min(first.pile.size(), second.pile.size()) < FACE_DOWN + 1) {
                return result(first, second);
            }
            margin = first.lay(FACE_DOWN + 1) - second.lay(FACE_DOWN + 1);
        }
        if (margin > 0) {
            first.takeCardsFrom(second);
        } else {
            second.takeCardsFrom(first);
        }
        if (first.pile.isEmpty() || second.pile.isEmpty()) {
            return result(first, second);
        }
        return String.join(",", first.pile) + "/" + String.join(",", second.pile);
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String[] piles = input.nextLine().split("/");
            System.out.println(playRound(new Player(piles[0]), new Player(piles[1])));
        }
    }
}
