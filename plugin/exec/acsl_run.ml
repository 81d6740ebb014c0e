open Cil_types
open Acsl_numbers
open Term_run

type truth = { yes : Number.t; no : Number.t }

let unknown = { yes = Number.zero; no = Number.zero }
let exactly test = { yes = test; no = Number.not_ test }
let negation { yes; no } = { yes = no; no = yes }
let conjunction a b = { yes = Number.both a.yes b.yes; no = Number.either a.no b.no }
let comparison : relation -> binop = function Rlt -> Lt | Rle -> Le | Rgt -> Gt | Rge -> Ge | Req -> Eq | Rneq -> Ne
let rec range first last () = if Z.gt first last then Seq.Nil else Seq.Cons (first, range (Z.succ first) last)

let attempt env compute =
  let known = ref Number.one in
  match compute { env with known } with
  | result -> Some (result, !known)
  | exception (Datum.Unsupported _ | Z.Overflow) -> None

let overlap ((p : Datum.scalar), bytes) ((q : Datum.scalar), others) =
  let reaches (a : Datum.scalar) (b : Datum.scalar) size =
    Number.both (Number.less Number.zero size) (Number.less a.number (Number.add b.number size))
  in
  Number.all [ Operations.are_related p q; reaches p q others; reaches q p bytes ]

(* Padding is never written, so only of scalars is the answer exact. *)
let is_initialised env typ ((pointer, bytes) as span) =
  needs env (is_valid env ~writing:false span);
  let size = Z.to_int (Z.max Z.zero (Z.min (Number.high bytes) (Access.room pointer))) in
  let cells = if size = 0 then [] else Access.load_cells env.run env.here pointer ~size in
  let is_written (at, (cell : Datum.cell)) =
    Number.implies (Number.less (Number.of_int at) bytes) (Number.equal cell.scalar.unset Number.zero)
  in
  let all = Number.all (List.rev_map is_written cells) in
  if Object_type.of_typ typ = Composite then
    needs env (Number.either all (Number.not_ (Number.any (List.rev_map is_written cells))));
  all

let is_freeable env (pointer : Datum.scalar) =
  let of_target (test, ({ block; _ } : Datum.region)) =
    if block.origin = Given || block.origin = Opaque then needs env (Number.not_ test);
    match block.origin with Allocated _ -> Number.both test (Store.is_alive env.here block) | _ -> Number.zero
  in
  Number.both (Number.any (List.map of_target pointer.targets)) (Number.equal pointer.number Number.zero)

let choices env variables hypotheses =
  let evaluate env t = attempt (quiet env) (fun env -> to_int (value env t)) and is_whole = ref Number.one in
  let rec from env = function
    | [] -> Seq.return env
    | v :: rest ->
      let first, last, has_all = Quantifier_ranges.find ~evaluate:(evaluate env) ~free:(v :: rest) hypotheses v in
      is_whole := Number.both !is_whole has_all;
      Seq.flat_map (fun n -> from { env with bound = (v, Int (Number.of_z n)) :: env.bound } rest) (range first last)
  in
  (from env variables, is_whole)

let rec truth env p =
  Run_state.spend env.run 1;
  match attempt env (fun env -> of_known env p) with
  | Some (found, known) -> { yes = Number.both known found.yes; no = Number.both known found.no }
  | None -> unknown

and both env first second =
  if Number.is_true first.no then first
  else conjunction first (second { env with granting = Number.both env.granting (Number.not_ first.no) })

and for_all env variables ~hypotheses instance =
  let instances, is_whole = choices env variables hypotheses in
  let earlier = Option.fold ~none:[] ~some:( ! ) env.notes in
  let rec search rest so_far =
    match rest () with
    | Seq.Nil -> { so_far with yes = Number.both so_far.yes !is_whole }
    | Seq.Cons (env, rest) ->
      List.iter (fun v -> note env (lazy v.lv_name) (List.assq v env.bound)) variables;
      let so_far = conjunction so_far (instance env) in
      if Number.is_true so_far.no then so_far
      else begin
        Option.iter (fun notes -> notes := earlier) env.notes;
        search rest so_far
      end
  in
  search instances (exactly Number.one)

and of_known env p =
  let proved p env = truth env p and refuted p env = negation (truth env p) in
  let all label t holds =
    exactly (Number.all (List.map (holds { (at env label) with notes = env.notes }) (spans env t)))
  in
  match p.pred_content with
  | Ptrue -> exactly Number.one
  | Pfalse -> exactly Number.zero
  | Pnot a -> refuted a env
  | Pand (a, b) -> both env (truth env a) (proved b)
  | Por (a, b) -> negation (both env (refuted a env) (refuted b))
  | Pimplies (a, b) -> negation (both env (truth env a) (refuted b))
  | Piff (a, b) -> exactly (Number.equal (decide env a) (decide env b))
  | Pxor (a, b) -> negation (exactly (Number.equal (decide env a) (decide env b)))
  | Prel (relation, left, right) ->
    let a = value env left in
    let b = value env right in
    (match (a, b) with
     | Int (Const a), Int (Const b) ->
       env.run.on_comparison (-Hashtbl.hash (Compat.offset_of_loc p.pred_loc, relation)) (Z.sub a b)
     | _ -> ());
    exactly (is_true (binary ~needs:(needs env) (comparison relation) a b))
  | Plet (info, body) -> truth (defining env info) body
  | Pat (inner, label) -> truth (under env label) inner
  | Pforall (variables, body) -> for_all env variables ~hypotheses:(Quantifier_ranges.premises body) (proved body)
  | Pexists (variables, body) -> negation (for_all env variables ~hypotheses:(Formula.conjuncts body) (refuted body))
  | Pvalid (label, t) -> all label t (is_valid ~writing:true)
  | Pvalid_read (label, t) -> all label t (is_valid ~writing:false)
  | Pinitialized (label, t) -> all label t (fun env -> is_initialised env (Object_type.target (c_type t.term_type)))
  | Pfreeable (label, t) -> all label t (fun env (pointer, _) -> is_freeable env pointer)
  | Pseparated sets ->
    let rec overlaps = function
      | [] -> []
      | first :: rest -> List.concat_map (fun a -> List.map (overlap a) (List.concat rest)) first @ overlaps rest
    in
    negation (exactly (Number.any (overlaps (List.map (spans env) sets))))
  | Papp (info, labels, args) -> application env info labels args
  | _ -> (
      match Compat.predicate_conditional p with
      | Some (test, yes, no) ->
        let test = exactly (decide env test) in
        conjunction (negation (both env test (refuted yes))) (negation (both env (negation test) (refuted no)))
      | None -> unknown)

and decide env p =
  let { yes; no } = truth env p in
  needs env (Number.either yes no);
  yes

and application env info labels args =
  match (info.l_var_info.lv_name, info.l_body, args) with
  | (("valid_read_string" | "valid_string") as name), _, [ s ] when is_of_libc info ->
    let there = inside env info labels args and pointer = to_pointer (value (quiet env) s) in
    let ends, length = string_length there pointer in
    exactly
      (Number.both ends (is_valid there ~writing:(name = "valid_string") (pointer, Number.add length Number.one)))
  | _, LBpred body, _ when not (List.exists (fun (v, _) -> v == info.l_var_info) env.bound) ->
    if env.depth > 10 && Given_inputs.is_symbolic env.run.inputs then unknown
    else truth (inside env info labels args) body
  | _ -> exactly (is_true (apply env info labels args))

let now run frame : env =
  let here = Run_state.store run and granting = Number.of_bool run.Run_state.settings.is_elastic in
  let label = function BuiltinLabel (Pre | Old) -> here | _ -> raise (Datum.Unsupported "a label") in
  {
    run;
    frame;
    here;
    label;
    bound = [];
    result = None;
    granting;
    known = ref Number.one;
    notes = None;
    decide;
    is_earlier = false;
    depth = 0;
  }

let holds env p = Number.is_true (truth env p).yes
let fails env p = Number.is_true (truth env p).no
let instances env variables body = fst (choices env variables (Quantifier_ranges.premises body))
