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
      [ Fingerprint.exact f; Fingerprint.normal ~theory:(Fingerprint.theory ()) ~helpers:(fun _ -> []) f ])

let original = lazy (fingerprints program)

let edited before after =
  check ("the program lacks " ^ before) (Basics.contains ~part:before program);
  fingerprints (Str.substitute_first (Str.regexp_string before) (fun _ -> after) program)

let changes what before after =
  test (what ^ " changes them") (fun () ->
      check "one is the same" (List.for_all2 ( <> ) (Lazy.force original) (edited before after)))

let keeps what before after =
  test (what ^ " keeps them") (fun () -> equal_lists (Lazy.force original) (edited before after))

(* Each pair differs in one thing that the printer may hide. *)
let differ what before after =
  test (what ^ " counts") (fun () ->
      let all text = Sample.ask text (fun () -> Fingerprint.behaviour (Funcs.find "f")) :: fingerprints text in
      check "one is the same" (List.for_all2 ( <> ) (all before) (all after)))

let around what template before after = differ what (Printf.sprintf template before) (Printf.sprintf template after)

let markers text =
  Sample.ask (Printf.sprintf "void g(const char *); void f(void) { g(%S); }" text) (fun () ->
      List.map Stmts.key (Funcs.statements (Funcs.find "f")))

let tests =
  [
    around "a space in a string" "int f(void) { return \"%s\"[2]; }" "a b" "a  b";
    around "a space in a global's string" "const char *s = \"%s\"; int f(void) { return s[2]; }" "a b" "a  b";
    around "a space in a clause's string" "/*@ ensures \"%s\"[2] == 32; */ void f(void) {}" "a b" "a  b";
    around "a packed structure" "struct %s s { char c; int i; }; int f(void) { return sizeof(struct s); }" ""
      "__attribute__((packed))";
    around "a pragma" "#pragma pack(%s)\nstruct s { char c; int i; }; int f(void) { return sizeof(struct s); }" "1"
      "2";
    around "a bit-field's width" "struct s { int i : %s; } g; int f(void) { return g.i; }" "3" "4";
    around "a type behind an enumerator"
      "struct s { %s i; }; enum { N = sizeof(struct s) }; int f(void) { return N; }" "int" "char";
    around "a qualifier" "%s int g; int f(void) { return g; }" "" "volatile";
    around "a cast" "long f(int a) { return %sa * a; }" "" "(long)";
    around "the order of parameters" "/*@ ensures a < b; */ void f(int %s) {}" "a, int b" "b, int a";
    around "a label's place" "int f(int x) { if (x) goto l; x++; %s return x; }" "l: x++;" "x++; l:";
    around "a logic type" "/*@ type t = %s; */ /*@ ensures \\forall t v; v == v; */ void f(void) {}" "integer" "real";
    test "the body of a function with a name of libc's counts" (fun () ->
        let print body =
          Sample.ask (Printf.sprintf "#include <stdlib.h>\nint abs(int j) { return %s; }" body) (fun () ->
              Fingerprint.exact (Funcs.find "abs"))
        in
        check "the same" (print "j" <> print "-j"));
    test "a statement's key keeps the spaces of a string" (fun () ->
        check "the same" (markers "a b" <> markers "a  b"));
    test "code is put on one line, but for its strings" (fun () ->
        equal {|f('"', "a  \"  b", x)|} (Basics.one_line_of_code {| f('"',   "a  \"  b",
          x) |}));
    test "a string in another function keeps them" (fun () ->
        let after other = fingerprints (other ^ "const char *f(void) { return \"mine\"; }") in
        equal_lists (after "") (after "const char *g(void) { return \"other\"; }"));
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
