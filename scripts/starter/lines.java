import java.util.Scanner;

public class Main {
    /** Returns the answer to one line of the input. Print anything else to System.err. */
    static String answer(String line) {
        return "unfinished";
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            System.out.println(answer(input.nextLine()));
        }
    }
}
