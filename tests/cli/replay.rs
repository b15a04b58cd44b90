//! Tests `replay` in the terminal. `pages/replay.rs` tests its web page.

use crate::support::{SAMPLE, TestEnv};

/// A case in which the head runs into the tail on the start cell at second 4.
pub const FULL_BOARD: &str = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n";

#[test]
fn the_board_is_drawn_at_any_second_with_the_events_so_far() {
    let env = TestEnv::new();
    env.write("a.in", SAMPLE);
    let printed = env.baem("replay a.in --at 6", 0);
    printed.stdout_has("The answer is 9.").stdout_has(
        "second 6
      1 2 3 4 5 6
    # # # # # # # #
  1 # . . . . . . #
  2 # . . . . * . #
  3 # . . . t . . #
  4 # . . . v . . #
  5 # . . * . . . #
  6 # . . . . . . #
    # # # # # # # #
  3  D: now heads south
  5  eats at 3 4; length 2

",
    );
    assert!(printed.stdout.is_ascii() && !printed.stdout.contains('\x1b'));
    env.baem("replay a.in --at 0", 0).stdout_has("1 # > . .");
    let end = env.run(env.command("replay -"), SAMPLE, 0);
    end.stdout_has("# # # # X # # #").stdout_has("9  hits the south wall");
    assert_eq!(env.baem("replay 001-sample", 0).stdout, end.stdout);
}

#[test]
fn a_game_with_a_mistake_is_shown_beside_the_correct_game_from_their_first_difference() {
    let env = TestEnv::new();
    env.write("a.in", FULL_BOARD);
    let printed = env.baem("replay a.in --mistake tail-first", 0);
    printed
        .stdout_has("First difference at second 4. With this mistake a solver prints 5.")
        .stdout_has("second 4: first difference")
        .stdout_has("1 # X o #                           1 # ^ t #")
        .stdout_has("(over since second 4)               5  hits the north wall");
    assert!(!printed.stdout.contains("second 3"));
    env.baem("replay a.in --mistake wall-far", 0).stdout_has("This case does not show it");
    env.baem("replay 001-sample --mistake wall-far", 0).stdout_has("wall-far (south): ");
    env.baem("replay 001-sample --mistake 'wall-far (south; crashes there)'", 0)
        .stdout_has("With this mistake a solver crashes.");
}

#[test]
fn a_large_board_is_cropped_to_the_snake() {
    let env = TestEnv::new();
    env.write("a.in", "1000000 1 300 70000 1 69999 D");
    for flags in ["", "--mistake turn-late"] {
        let printed = env.baem(&format!("replay a.in --limits large --at 70300 {flags}"), 0);
        printed.stdout_has("rows 29").stdout_has(", columns 699").stdout_has(" v ");
        let boards = printed.stdout.lines().filter(|line| line.contains(" . "));
        assert!(boards.clone().count() <= 20 && boards.map(str::len).max() <= Some(80));
    }
}

#[test]
fn every_mistake_can_be_replayed_on_its_smallest_case() {
    let env = TestEnv::new();
    let list = env.baem("audit --list", 0).stdout;
    // The first paragraph of the list has a line for each mistake. Below it, an indented line has
    // the smallest case that shows the mistake, with `/` for each line break. Cases that are
    // abbreviated with `...` cannot be replayed.
    let mistakes = list.split("\n\n").next().unwrap().lines();
    let mut name = "";
    for line in mistakes.filter(|line| !line.contains("...")) {
        let Some(case) = line.strip_prefix("    ") else {
            name = line.split(' ').next().unwrap();
            continue;
        };
        let case = case.split('(').next().unwrap().replace('/', "\n");
        env.run(env.command(&format!("replay - --mistake {name}")), &case, 0)
            .stdout_has(": first difference");
    }
    // Check that the loop reached the last mistake in the list.
    assert_eq!(name, "one-short");
}

#[test]
fn impossible_replays_are_rejected_with_a_reason() {
    let env = TestEnv::with_samples();
    env.write("bad.in", "6\n1\n0 5\n1\n3 D\n");
    for (arguments, expected_error) in [
        ("s/1.in --at 10", "past the end of the game, which is second 9"),
        ("s/1.in --mistake tail", "`tail` is not one of start-unmarked, "),
        ("s/1.in --html s/2.in", "s/2.in: is the name of a case"),
        ("bad.in", "bad.in:3: apple row 0"),
        ("s", "s: is a suite"),
    ] {
        env.baem(&format!("replay {arguments}"), 2).stderr_has(expected_error);
    }
}
