open Harness

let program =
  {|typedef int cell;
enum { LIMIT = 8 };
struct box { cell value; };
const int table[2] = { 1, 2 };
/*@ predicate small(integer x) = x < 100; */
/*@ ensures small(\result); assigns \nothing; */
int callee(void) { return 1; }
int unrelated(void) { return 2; }
/*@ requires \valid_read(b); */
int f(struct box *b) { /*@ assert b != \null; */ return b->value < LIMIT ? table[1] : callee() + 3; }
|}

let fingerprints text =
  Sample.ask text (fun () ->
      let f = Funcs.find "f" in
      [ Fingerprint.exact f; Fingerprint.normal ~theory:(Fingerprint.theory ()) f ])

let original = lazy (fingerprints program)

let edited before after =
  check ("the program lacks " ^ before) (Basics.contains ~part:before program);
  fingerprints (Str.substitute_first (Str.regexp_string before) (fun _ -> after) program)

let changes what before after =
  test (what ^ " changes them") (fun () ->
      check "one is the same" (List.for_all2 ( <> ) (Lazy.force original) (edited before after)))

let keeps what before after =
  test (what ^ " keeps them") (fun () -> equal_lists (Lazy.force original) (edited before after))

let tests =
  [
    changes "the body" "+ 3" "+ 4";
    changes "an assertion" "b != " "b == ";
    changes "the contract" "valid_read" "valid";
    changes "a typedef" "typedef int" "typedef short";
    changes "an enumerator" "= 8" "= 9";
    changes "a structure" "cell value;" "cell value, more;";
    changes "an initialiser" "1, 2" "1, 3";
    changes "a callee's contract" "small(\\result)" "small(\\result + 1)";
    changes "a predicate behind a callee's contract" "< 100" "< 101";
    keeps "a moved line or a comment" "/*@ requires" "\n\n// note\n/*@ requires";
    keeps "another function" "return 2" "return 5";
    keeps "a callee's body" "return 1" "return 0";
  ]
