open Sym

exception Out_of_time

type prover = {
  mutable z3 : Z3_process.t;
  mutable asserted : t list option;
  mutable declared : int;  (** how much of [declarations] this Z3 has read *)
  mutable counted : int;  (** this Z3's count of its steps, when it last gave one *)
  mutable steps_left : int;
}

let running : prover option ref = ref None
let definitions : (string, t list -> t) Hashtbl.t = Hashtbl.create 8
let define = Hashtbl.replace definitions
let steps = 60_000

(* A few of Z3's procedures count no steps, and only this much processor time ends them. *)
let longest_answer = 1.5

(* Z3 counts no steps for the round trip. With this many, jsmn's 16,000 questions cost about what they take in time. *)
let steps_to_ask = 500

let preamble =
  {|(set-option :global-declarations true) (set-option :smt.mbqi false)
(define-fun cdiv ((a Int) (b Int)) Int (ite (>= a 0) (div a b) (- (div (- a) b))))
(define-fun cmod ((a Int) (b Int)) Int (ite (>= a 0) (mod a b) (- (mod (- a) b))))
(push)
|}

let symbols = Hashtbl.create 256
let declarations = Buffer.create 256

(* Functions are declared at their first use, under any key that tells them apart. *)
let apply key result args =
  let key = Marshal.to_string (key, result, List.length args) [ No_sharing ] in
  if not (Hashtbl.mem symbols key) then begin
    let name = "f" ^ string_of_int (Hashtbl.length symbols) in
    Hashtbl.add symbols key name;
    Printf.bprintf declarations "(declare-fun %s (%s) %s)\n" name
      (String.concat " " (List.map (fun _ -> "Int") args))
      result
  end;
  let name = Hashtbl.find symbols key in
  if args = [] then name else "(" ^ name ^ " " ^ String.concat " " args ^ ")"

let number n = if Z.sign n < 0 then "(- " ^ Z.to_string (Z.neg n) ^ ")" else Z.to_string n
let form head args = "(" ^ head ^ " " ^ String.concat " " args ^ ")"
let power n = Z.shift_left Z.one (Z.to_int n)
let is_small n = Z.sign n >= 0 && Z.lt n (Z.of_int 128)
let is_mask n = Z.sign n > 0 && Z.popcount (Z.succ n) = 1

let rec text bound e =
  let go = text bound in
  let fields loc = List.map (function Field name -> name | Index _ -> "") loc.path in
  let base loc = match loc.root with Var v -> (v.id, []) | Returned -> (-1, []) | Target p -> (-2, [ go p ]) in
  let cell tag result loc =
    apply (tag, fst (base loc), fields loc) result (snd (base loc) @ List.map go (indices loc))
  in
  match e with
  | Num n -> number n
  | Sum (terms, n) ->
    form "+"
      (number n
       :: List.map (fun (atom, c) -> if Z.equal c Z.one then go atom else form "*" [ number c; go atom ]) terms)
  | Product all -> form "*" (List.map go all)
  | Op ("/", a, b) -> form "cdiv" [ go a; go b ]
  | Op ("%", a, b) -> form "cmod" [ go a; go b ]
  | Op ("<<", a, Num n) when is_small n -> form "*" [ number (power n); go a ]
  | Op (">>", a, Num n) when is_small n -> form "div" [ go a; number (power n) ]
  | Op ("&", a, Num n) when is_mask n -> form "mod" [ go a; number (Z.succ n) ]
  | Op (name, a, b) -> apply name "Int" [ go a; go b ]
  | Wrap (kind, a) ->
    let low, high = limits kind in
    form "+" [ number low; form "mod" [ go (sub a (Num low)); number (Z.succ (Z.sub high low)) ] ]
  | Ite (c, a, b) -> form "ite" [ go c; go a; go b ]
  | Read (version, loc, sort) -> cell (`Read version) (if sort = Flag then "Bool" else "Int") loc
  | Addr loc -> cell `Address "Int" loc
  | Null -> "0"
  | Distance (a, b) -> apply `Distance "Int" [ go a; go b ]
  | Bound k -> if List.mem k bound then "k" ^ string_of_int k else apply (`Free k) "Int" []
  | App (name, args) -> apply name "Int" (List.map go args)
  | Holds (name, args) -> apply name "Bool" (List.map go args)
  | Range (a, b) -> apply `Range "Int" [ go a; go b ]
  | Bool b -> string_of_bool b
  | Le a -> form "<=" [ go a; "0" ]
  | Eq a -> form "=" [ go a; "0" ]
  | Same (a, b) -> form "=" [ go a; go b ]
  | Not p -> form "not" [ go p ]
  | And all -> form "and" (List.map go all)
  | Or all -> form "or" (List.map go all)
  | Implies (a, b) -> form "=>" [ go a; go b ]
  | Forall (k, p) -> Printf.sprintf "(forall ((k%d Int)) %s)" k (text (k :: bound) p)
  | Exists (k, p) -> Printf.sprintf "(exists ((k%d Int)) %s)" k (text (k :: bound) p)
  | Valid (write, ({ path = [ Index (Range (low, high), _) ]; _ } as loc)) ->
    go (Forall (0, implies (between low (Bound 0) high) (Valid (write, with_indices loc [ Bound 0 ]))))
  | Valid (write, loc) ->
    let readable = cell `Readable "Bool" loc :: List.map (fun p -> form "distinct" [ p; "0" ]) (snd (base loc)) in
    form "and" (if write then cell `Writable "Bool" loc :: readable else readable)
  | Apart (a, b) ->
    let a, b = if a.root <= b.root then (base a, base b) else (base b, base a) in
    apply (`Apart (fst a, fst b)) "Bool" (snd a @ snd b)

(* The ranges of the cells that the formulas read, and their logic functions unfolded. *)
let rec background ~depth formulas =
  let all = List.concat_map subterms formulas in
  let quantified = List.filter_map (function Forall (k, _) | Exists (k, _) -> Some k | _ -> None) all in
  let is_ground e = not (has (function Bound k -> List.mem k quantified | _ -> false) e) in
  let known e =
    match e with
    | Read (_, _, Integer kind) when is_ground e -> [ between (Num (fst (limits kind))) e (Num (snd (limits kind))) ]
    | Op ("&", a, b) when is_ground e ->
      List.map (fun side -> implies (le (int 0) side) (between (int 0) e side)) [ a; b ]
    | Op (("|" | "^"), a, b) when is_ground e ->
      [ implies (conj [ le (int 0) a; le (int 0) b ]) (between (int 0) e (add a b)) ]
    | Op (">>", a, _) when is_ground e -> [ implies (le (int 0) a) (between (int 0) e a) ]
    | Op ("<<", (Num _ as a), b) when is_ground e ->
      List.init 64 (fun n -> implies (eq b (int n)) (eq e (op "<<" a (int n))))
    | (App (name, args) | Holds (name, args)) when depth > 0 && is_ground e && Hashtbl.mem definitions name -> (
        match Hashtbl.find definitions name args with
        | fact -> fact :: background ~depth:(depth - 1) [ fact ]
        | exception Unsupported _ -> [])
    | _ -> []
  in
  List.concat_map known
    (List.sort_uniq compare (List.filter (function Read _ | Op _ | App _ | Holds _ -> true | _ -> false) all))

let assertions formulas =
  String.concat "" (List.map (fun p -> "(assert " ^ text [] p ^ ")\n") (formulas @ background ~depth:2 formulas))

let z3 () = Why3_bridge.prover "Z3"
let charge prover steps = prover.steps_left <- prover.steps_left - steps
let send prover format = Printf.ksprintf (Z3_process.send prover.z3) format

let read_line prover =
  try Z3_process.read_line prover.z3 ~seconds:longest_answer with End_of_file -> raise (Unsupported "Z3 stopped")

let rec answer prover =
  match read_line prover with
  | "unsat" -> true
  | "sat" | "unknown" -> false
  | line ->
    if Basics.starts_with ~prefix:"(:rlimit " line then begin
      let counted = Scanf.sscanf line "(:rlimit %d)" Fun.id in
      charge prover (counted - prover.counted);
      prover.counted <- counted
    end;
    answer prover

let start_z3 () =
  let process = Z3_process.start (z3 ()) in
  Z3_process.send process preamble;
  process

(* What the old Z3 had learnt by then would depend on the moment of its end, so none of it is kept. *)
let replace_z3 prover =
  Z3_process.kill prover.z3;
  prover.z3 <- start_z3 ();
  prover.asserted <- None;
  prover.declared <- 0;
  prover.counted <- 0

let questions = ref 0
let questions_asked () = !questions

(* Checks the facts with the question, and reads what more the answer shows. With no answer, it gives [unknown]. *)
let ask facts question ~read ~unknown =
  incr questions;
  let prover = Option.get !running in
  if prover.steps_left <= 0 then raise Out_of_time;
  charge prover steps_to_ask;
  let is_asserted = match prover.asserted with Some known -> known == facts | None -> false in
  let context = if is_asserted then "" else "(pop)(push)" ^ assertions facts in
  let undeclared = Buffer.sub declarations prover.declared (Buffer.length declarations - prover.declared) in
  prover.asserted <- Some facts;
  prover.declared <- Buffer.length declarations;
  send prover "%s%s(push)%s(get-info :rlimit)(set-option :rlimit %d)(check-sat)(set-option :rlimit 0)\n" undeclared
    context question steps;
  match read prover (answer prover) with
  | result ->
    send prover "(pop)";
    result
  | exception Z3_process.Aborted alarm ->
    replace_z3 prover;
    if alarm = Hung then raise (Unsupported ("Z3 failed: " ^ Watch.explain alarm));
    charge prover (Prover_speed.steps_in ~seconds:longest_answer (z3 ()));
    unknown

let is_evident facts goal = goal = Bool true || List.mem goal facts

let proves facts goal =
  is_evident facts goal || ask facts (assertions [ not_ goal ]) ~read:(fun _ is_unsat -> is_unsat) ~unknown:false

(* The goals that are false in the model of the last check, if it left one. *)
let falsified prover goals =
  List.iter (fun goal -> send prover "(eval %s :completion true)(echo \"end\")" (text [] goal)) goals;
  send prover "\n";
  let rec is_false seen = match read_line prover with "end" -> seen | line -> is_false (line = "false") in
  List.filter (fun _ -> is_false false) goals

(* One model refutes many goals at once. *)
let rec refuted facts goals =
  let read prover is_unsat = if is_unsat then None else Some (falsified prover goals) in
  let one_by_one () = List.filter (fun goal -> not (proves facts goal)) goals in
  if List.length goals < 3 then one_by_one ()
  else
    match ask facts (assertions [ Not (And goals) ]) ~read ~unknown:(Some []) with
    | None -> []
    | Some [] -> one_by_one ()
    | Some found -> found @ refuted facts (List.filter (fun goal -> not (List.memq goal found)) goals)

let provable facts ~goal items =
  let goals = List.map goal items in
  let quantified, plain = List.partition has_quantifier (List.filter (fun p -> not (is_evident facts p)) goals) in
  let failed = refuted facts plain @ List.filter (fun p -> not (proves facts p)) quantified in
  List.filter_map (fun (item, p) -> if List.memq p failed then None else Some item) (List.combine items goals)

let is_feasible facts = not (proves facts (Bool false))

let without_redundant facts formulas =
  let rec sift kept = function
    | [] -> kept
    | p :: earlier -> sift (if proves (kept @ earlier @ facts) p then kept else p :: kept) earlier
  in
  sift [] (List.rev (distinct formulas))

let with_prover ~seconds work =
  let steps_left = Prover_speed.steps_in ~seconds (z3 ()) in
  let prover = { z3 = start_z3 (); asserted = None; declared = 0; counted = 0; steps_left } in
  Hashtbl.reset symbols;
  Buffer.clear declarations;
  running := Some prover;
  Fun.protect work ~finally:(fun () -> Z3_process.kill prover.z3)
