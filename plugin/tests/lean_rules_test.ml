(* Z3 proves each rule of the lean form from a statement of the operation that shares no text with the rule. *)

open Harness
open Printf

(* One answer for each script. *)
let z3 scripts =
  Sample.with_directory @@ fun directory ->
  let file = Filename.concat directory "rules.smt2" and answers = Filename.concat directory "answers" in
  Basics.write_file file (String.concat "" (List.map (fun script -> script ^ "\n(check-sat)\n(reset)\n") scripts));
  ignore (Sys.command (Filename.quote_command "z3" [ "-T:120"; file ] ~stdout:answers));
  let said = List.filter (( <> ) "") (String.split_on_char '\n' (Basics.read_file answers)) in
  check ("Z3 said: " ^ String.concat " " said) (List.length said = List.length scripts);
  said

(* The false claim shows that the definitions alone are no contradiction. *)
let proves ?(sort = "Int") definitions claims ~but_not =
  let script claim =
    sprintf "%s (declare-const x %s) (declare-const y %s) (assert (not %s))" definitions sort sort claim
  in
  let answers = z3 (List.map script (but_not :: claims)) in
  equal "sat" (List.hd answers);
  List.iter2 (fun claim answer -> check (claim ^ ": " ^ answer) (answer = "unsat")) claims (List.tl answers)

let definitions rules = String.concat " " (List.map (fun (rule : Native_rules.rule) -> rule.definition) rules)
let named rules symbol = (List.find (fun (rule : Native_rules.rule) -> rule.symbol = symbol) rules).name
let number n = if Z.sign n < 0 then sprintf "(- %s)" (Z.to_string (Z.neg n)) else Z.to_string n
let power n = Z.pow (Z.of_int 2) n
let all claims = "(and " ^ String.concat " " claims ^ ")"

(* The axioms of Why3's ComputerDivision that fix the quotient and the remainder. *)
let division () =
  let call symbol = sprintf "(%s x y)" (named Native_rules.division symbol) in
  let q = call "div" and r = call "mod" in
  proves (definitions Native_rules.division)
    (List.map (sprintf "(=> (distinct y 0) %s)")
       [
         sprintf "(= x (+ (* y %s) %s))" q r;
         sprintf "(< (abs %s) (abs y))" r;
         sprintf "(=> (>= x 0) (>= %s 0))" r;
         sprintf "(=> (<= x 0) (<= %s 0))" r;
       ])
    ~but_not:(sprintf "(=> (= y 0) (or (= %s 0) (= %s x)))" q r)

(* The result lies in the type, and is the one value there that has the argument's low bits. *)
let wrapping () =
  let claims (rule : Native_rules.rule) =
    Scanf.sscanf rule.symbol "to_%cint%d" @@ fun sign bits ->
    let low = if sign = 'u' then Z.zero else Z.neg (power (bits - 1)) in
    let fits term = sprintf "(and (<= %s %s) (< %s %s))" (number low) term term (number (Z.add low (power bits))) in
    [
      fits (sprintf "(%s x)" rule.name);
      sprintf "(=> %s (= (%s (+ x (* %s y))) x))" (fits "x") rule.name (number (power bits));
    ]
  in
  proves (definitions Native_rules.wrapping)
    (List.concat_map claims Native_rules.wrapping)
    ~but_not:"(= (c.wrap8 x) x)"

(* WP's lsl_0, lsl_1, lsl_add and their like fix every shift by induction on the count. A right shift drops the
   lowest bit, of a negative number too. *)
let shifts () =
  let shift symbol = sprintf "(%s x %d)" (named Native_rules.shifts symbol) in
  let lsl_ n = shift "lsl" n and lsr_ n = shift "lsr" n in
  let step n =
    all
      [
        sprintf "(= %s (* 2 %s))" (lsl_ (n + 1)) (lsl_ n); sprintf "(<= 0 (- %s (* 2 %s)) 1)" (lsr_ n) (lsr_ (n + 1));
      ]
  in
  proves (definitions Native_rules.shifts)
    (sprintf "(= x %s %s)" (lsl_ 0) (lsr_ 0) :: List.init 63 step)
    ~but_not:(sprintf "(or (= %s 0) (= %s x))" (lsl_ 64) (lsr_ (-1)))

(* Each fact, read as one about signed bit-vectors that are wider than any mask. *)
let masks () =
  let rec as_bits : Smt_text.t -> Smt_text.t = function
    | Atom "land" -> Atom "bvand"
    | Atom "mod" -> Atom "bvsmod"
    | Atom word when word.[0] >= '0' && word.[0] <= '9' -> Atom (sprintf "(_ bv%s 66)" word)
    | Atom _ as other -> other
    | List items -> List (List.map as_bits items)
  in
  let uses bits = Z.pred (power (bits + 1)) |> number |> fun mask -> sprintf "(land %s a) (land a %s)" mask mask in
  let problem =
    sprintf "(declare-fun land (Int Int) Int) (uses %s) (check-sat)" (String.concat " " (List.init 64 uses))
  in
  let claim : Smt_text.t -> string option = function
    | List [ Atom "assert"; List [ Atom "forall"; _; List (Atom "!" :: fact :: _) ] ] ->
      Some (Smt_text.write [ as_bits fact ])
    | _ -> None
  in
  let claims = List.filter_map claim (Option.get (Smt_text.read (Smt_masks.add_facts problem))) in
  check "a mask has no fact" (List.length claims = 128);
  proves ~sort:"(_ BitVec 66)" "" claims ~but_not:"(= (bvand (_ bv6 66) x) (bvsmod x (_ bv7 66)))"

let declaration = "(declare-fun g (Int) Int) (declare-fun f (Int Int) Int)"
let axiom body = sprintf "(forall ((a Int) (b Int)) (! (= (f a b) %s) :pattern ((f a b))))" body

(* The axiom that is dropped follows from the definition, and the definition from the axiom. *)
let inlining () =
  let random = Random.State.make [| setting "PLUGIN_SEED" 1 |] in
  let rec term depth =
    if depth = 0 then pick random [ "a"; "b"; "1"; "7" ]
    else
      let a = term (depth - 1) and b = term (depth - 1) in
      pick random [ sprintf "(- %s %s)" a b; sprintf "(g %s)" a; sprintf "(ite (< %s b) %s a)" a b ]
  in
  for _ = 1 to 10 do
    let body = term 3 in
    let original = sprintf "%s (assert %s)" declaration (axiom body) in
    let inlined = Smt_text.rewrite Smt_inlining.apply original in
    check "the axiom is still there" (not (Basics.contains ~part:"forall" inlined));
    let renamed = Str.global_replace (Str.regexp_string "define-fun f ") "define-fun h " inlined in
    let defined = List.nth (String.split_on_char '\n' renamed) 1 in
    proves inlined [ sprintf "(forall ((a Int) (b Int)) (= (f a b) %s))" body ] ~but_not:"(= (f x y) (+ (f x y) 1))";
    equal_lists [ "unsat" ]
      (z3
         [
           sprintf "%s %s (declare-const x Int) (declare-const y Int) %s" original defined
             "(assert (distinct (f x y) (h x y)))";
         ])
  done

let only_definitions () =
  let stays fact =
    let text = sprintf "%s (assert %s)" declaration fact in
    check fact (Smt_text.read (Smt_text.rewrite Smt_inlining.apply text) = Smt_text.read text)
  in
  List.iter stays
    [
      axiom "(+ 1 (f b a))";
      "(forall ((a Int) (b Int)) (= (f b a) (- a b)))";
      "(forall ((a Int)) (= (f a a) 0))";
      "(forall ((a Int) (b Int) (c Int)) (= (f a b) c))";
      "(forall ((a Int) (b Int)) (=> (< a b) (= (f a b) 0)))";
      "(forall ((a Int) (b Int)) (= (f a b) 0 1))";
      "(exists ((a Int) (b Int)) (= (f a b) 0))";
      "(not (forall ((a Int) (b Int)) (= (f a b) 0)))";
    ]

let memory_facts () =
  let problem goal =
    sprintf
      {|(declare-fun linked ((Array Int Int)) Bool) (declare-fun sconst ((Array Int Int)) Bool)
        (assert (forall ((t (Array Int Int))) (=> (linked t) (= (select t 7) 4))))
        (assert (forall ((u (Array Int Int))) (=> (linked u) (= (select u 8) 0))))
        (assert (forall ((t (Array Int Int))) (=> (sconst t) (= (select t 7) 97))))
        (assert (not (forall ((t (Array Int Int)) (u (Array Int Int))) %s))) (check-sat)|}
      goal
  in
  let answers (goal, expected) =
    let text = Smt_text.rewrite Smt_memory_facts.apply (problem goal) in
    check "an axiom is still there" (not (Basics.contains ~part:"(assert (forall" text));
    equal_lists [ expected ] (z3 [ Str.global_replace (Str.regexp_string "(check-sat)") "" text ])
  in
  List.iter answers
    [
      ("(=> (linked u) (= (+ (select u 7) (select u 8)) 4))", "unsat");
      ("(=> (and (linked t) (sconst u)) (< (select t 7) (select u 7)))", "unsat");
      ("(=> (linked t) (= (select u 7) 4))", "sat");
      ("(=> (linked t) (= (select t 7) 97))", "sat");
      ("(=> (and (linked t) (sconst u)) false)", "sat");
      ("(=> (= (select t 7) 4) (= (select t 8) 0) (linked t))", "sat");
    ]

let tests =
  [
    test "division truncates" division;
    test "a conversion wraps" wrapping;
    test "a shift doubles or halves" shifts;
    test "a mask of low bits is a remainder" masks;
    test "an inlined definition says what its axiom said" inlining;
    test "an axiom that is no definition stays" only_definitions;
    test "facts on memories hold of those that the goal names, and of no other" memory_facts;
  ]
