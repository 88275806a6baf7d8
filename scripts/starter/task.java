import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Main {
    /** Turns the lines of the input into those of the output. Print anything else to System.err. */
    static List<String> answer(List<String> lines) {
        return lines;
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        List<String> lines = new ArrayList<>();
        while (input.hasNextLine()) {
            lines.add(input.nextLine());
        }
        for (String line : answer(lines)) {
            System.out.println(line);
        }
    }
}
