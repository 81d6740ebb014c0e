open Number

type answer = Impossible | Possible of (Number.t -> Z.t) | Undecided

let sprintf = Printf.sprintf

(* Every vector is read as signed. *)
let bits_for n = 1 + Z.numbits (if Z.sign n < 0 then Z.lognot n else n)
let width t = max (bits_for (low t)) (bits_for (high t))
let literal ~bits n = sprintf "(_ bv%s %d)" (Z.to_string (Z.extract n 0 bits)) bits
let is_formula node = match node.op with Not _ | Binary ((Less | Equal | Both | Either), _, _) -> true | _ -> false
let name node = "n" ^ string_of_int node.id

let resize ~from ~bits text =
  if bits = from then text
  else if bits > from then sprintf "((_ sign_extend %d) %s)" (bits - from) text
  else sprintf "((_ extract %d 0) %s)" (bits - 1) text

let vector ~bits = function
  | Const n -> literal ~bits n
  | Node node when is_formula node ->
    sprintf "(ite %s %s %s)" (name node) (literal ~bits Z.one) (literal ~bits Z.zero)
  | Node node as t -> resize ~from:(width t) ~bits (name node)

let formula = function
  | Const n -> string_of_bool (Z.sign n <> 0)
  | Node node when is_formula node -> name node
  | t -> sprintf "(distinct %s %s)" (vector ~bits:(width t) t) (literal ~bits:(width t) Z.zero)

let definition t node =
  let own = width t in
  let apply symbol ~bits a b = sprintf "(%s %s %s)" symbol (vector ~bits a) (vector ~bits b) in
  (* The low bits of a sum or product need only the operands' low bits; those of a quotient need all. *)
  let at_full_width symbol a b =
    let bits = 1 + max own (max (width a) (width b)) in
    resize ~from:bits ~bits:own (apply symbol ~bits a b)
  in
  match node.op with
  | Input -> invalid_arg "an input has no definition"
  | Not a -> sprintf "(not %s)" (formula a)
  | Choose (test, a, b) -> sprintf "(ite %s %s %s)" (formula test) (vector ~bits:own a) (vector ~bits:own b)
  | Wrap a when Z.sign node.low = 0 -> sprintf "((_ zero_extend 1) %s)" (vector ~bits:(own - 1) a)
  | Wrap a | Narrow a -> vector ~bits:own a
  | Binary (operator, a, b) -> (
      match operator with
      | Add -> apply "bvadd" ~bits:own a b
      | Sub -> apply "bvsub" ~bits:own a b
      | Mul -> apply "bvmul" ~bits:own a b
      | And -> apply "bvand" ~bits:own a b
      | Or -> apply "bvor" ~bits:own a b
      | Xor -> apply "bvxor" ~bits:own a b
      | Quot -> at_full_width "bvsdiv" a b
      | Rem -> at_full_width "bvsrem" a b
      | Left -> at_full_width "bvshl" a b
      | Right -> at_full_width "bvashr" a b
      | Less -> apply "bvslt" ~bits:(max (width a) (width b)) a b
      | Equal -> apply "=" ~bits:(max (width a) (width b)) a b
      | Both -> sprintf "(and %s %s)" (formula a) (formula b)
      | Either -> sprintf "(or %s %s)" (formula a) (formula b))

let reachable root =
  let seen = Hashtbl.create 256 in
  let rec visit = function
    | [] -> ()
    | (Node node as t) :: rest when not (Hashtbl.mem seen node.id) ->
      Hashtbl.add seen node.id (t, node);
      visit (operands node @ rest)
    | _ :: rest -> visit rest
  in
  visit [ root ];
  List.sort (fun (_, a) (_, b) -> compare a.id b.id) (List.of_seq (Hashtbl.to_seq_values seen))

let script root =
  let text = Buffer.create 4096 and inputs = Buffer.create 256 in
  let declare (t, node) =
    let bits = width t in
    Printf.bprintf text "(declare-fun %s () %s)" (name node)
      (if is_formula node then "Bool" else sprintf "(_ BitVec %d)" bits);
    match node.op with
    | Input ->
      Printf.bprintf inputs " %s" (name node);
      Printf.bprintf text "(assert (and (bvsle %s %s) (bvsle %s %s)))\n" (literal ~bits node.low) (name node)
        (name node) (literal ~bits node.high)
    | _ -> Printf.bprintf text "(assert (= %s %s))\n" (name node) (definition t node)
  in
  Buffer.add_string text "(set-option :produce-models true)(set-logic QF_BV)\n";
  List.iter declare (reachable root);
  Printf.bprintf text "(assert %s)\n(check-sat)\n(get-value (%s))\n" (formula root) (Buffer.contents inputs);
  Buffer.contents text

let binding = Str.regexp "(n\\([0-9]+\\)[ \n]+\\(#\\([xb][0-9a-fA-F]+\\)\\|(_ bv\\([0-9]+\\)\\)"

let model output =
  let values = Hashtbl.create 64 in
  let rec from position =
    match Str.search_forward binding output position with
    | exception Not_found -> ()
    | _ ->
      let group n = Str.matched_group n output in
      let digits = match group 3 with based -> "0" ^ based | exception Not_found -> group 4 in
      Hashtbl.replace values (int_of_string (group 1)) (Z.of_string digits);
      from (Str.match_end ())
  in
  from 0;
  evaluate (fun node ->
      let bits = max (bits_for node.low) (bits_for node.high) in
      let value =
        Option.fold ~none:Z.zero ~some:(fun n -> Z.signed_extract n 0 bits) (Hashtbl.find_opt values node.id)
      in
      Z.max node.low (Z.min node.high value))

let solve prover ~seconds root =
  if is_false root then Impossible
  else if is_true root then Possible (model "")
  else
    let limits : Prover_run.limits =
      { steps = Prover_speed.steps_in ~seconds prover; cpu_seconds = 5 + int_of_float (10. *. seconds); seed = 0 }
    in
    let run = Prover_run.start prover limits ~input:(script root) ~extension:".smt2" in
    let rec wait () =
      let ready = Worker.wait_readable [ Prover_run.descriptor run ] 1. <> [] in
      match Prover_run.attend run ~ready with Some answer -> answer | None -> wait ()
    in
    match wait () with
    | Valid -> Impossible
    | Model -> Possible (model (Prover_run.output run))
    | Unknown | Out_of_steps | Out_of_time | Failed _ -> Undecided

let solver names =
  List.find_map
    (fun name -> try Some (Why3_bridge.prover name) with Refusal.Refused _ -> None)
    (List.filter (fun name -> List.mem name names) [ "Z3"; "CVC5"; "CVC4" ])
