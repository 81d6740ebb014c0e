open Cil_types

type t = {
  random : Random.State.t;
  constants : Z.t list;
  fractions : float list;
  globals : (typ * Given_inputs.global) list Lazy.t;
}

let create kf =
  let of_function kf =
    let contract = List.map (fun p -> Walk.predicate p.tp_statement) (Funcs.predicates (Compat.written_spec kf)) in
    let code = if Funcs.is_user_code kf then Walk.expressions (Walk.body kf) else [] in
    List.filter_map (fun e -> match e.enode with Const _ -> Cil.constFoldToInt e | _ -> None) code
    @ List.filter_map Formula.constant (Walk.terms (Walk.all contract))
  in
  let near = Basics.take 12 (kf :: Calls.closure [ kf ]) in
  let constants = List.concat_map of_function near in
  let rec fraction e =
    match e.enode with
    | Const (CReal (x, _, _)) -> Some x
    | CastE (_, a) -> fraction a
    | Const _ -> Option.map Z.to_float (Cil.constFoldToInt e)
    | UnOp (Neg, a, _) -> Option.map Float.neg (fraction a)
    | BinOp (op, a, b, _) -> (
        match
          ( List.assoc_opt op [ (PlusA, ( +. )); (MinusA, ( -. )); (Mult, ( *. )); (Div, ( /. )) ],
            fraction a,
            fraction b )
        with
        | Some compute, Some a, Some b -> Some (compute a b)
        | _ -> None)
    | _ -> None
  in
  let code = Walk.expressions (Walk.all (List.map Walk.body (List.filter Funcs.is_user_code near))) in
  let is_floating e = match Compat.shape (Cil.typeOf e) with Float _ -> true | _ -> false in
  let fractions = List.sort_uniq compare (0.1 :: List.filter_map fraction (List.filter is_floating code)) in
  let constants = List.sort_uniq Z.compare (Z.zero :: constants) in
  { random = Random.State.make [| 1 |]; constants; fractions; globals = lazy (Global_addresses.of_function kf) }

let below draws bound = Random.State.int draws.random bound
let pick draws items = List.nth items (below draws (List.length items))

let fitting (slot : Given_inputs.slot) n : Given_inputs.choice option =
  if Z.leq slot.least n && Z.leq n slot.most then Some (Number n) else None

let plainest = Given_inputs.plainest
let is_ghost typ = Compat.has_attribute "ghost" (Compat.type_attributes typ)

let chooser draws ~is_well_formed ~aliases_globals =
  let scale = pick draws [ 2; 3; 4; 4; 6; 9; 17 ] and daring = pick draws [ 0; 0; 10; 30; 60 ] in
  let sharing = pick draws [ 0; 30; 70 ] and chance percent = below draws 100 < percent in
  let is_quiet = chance 10 in
  let number (slot : Given_inputs.slot) : Given_inputs.choice =
    let least = slot.least and most = slot.most and nudge = Z.of_int (pick draws [ 0; 0; 1; -1 ]) in
    let n =
      if not (chance daring) then Z.of_int (if chance 15 then -below draws scale else below draws scale)
      else if chance 50 then Z.add (pick draws draws.constants) nudge
      else
        Z.add nudge
          (pick draws [ least; most; most; Z.shift_right most 1; Z.sqrt (Z.abs most); Z.of_int (below draws 300) ])
    in
    Number (Z.add least (Z.erem (Z.sub n least) (Z.succ (Z.sub most least))))
  in
  let restricted = ref [] in
  fun (slot : Given_inputs.slot) ~arrays : Given_inputs.choice ->
    let may_share = not (Compat.has_attribute "restrict" (Compat.type_attributes slot.typ)) in
    if not may_share then restricted := slot.path :: !restricted;
    let arrays = List.filter (fun path -> not (List.mem path !restricted)) arrays in
    let globals () =
      List.filter
        (fun (typ, _) -> Given_inputs.points_to slot.typ typ && is_ghost typ = is_ghost (Object_type.target slot.typ))
        (Lazy.force draws.globals)
    in
    match Compat.shape slot.typ with
    | Ptr _ when is_well_formed -> Into (slot.path, 0)
    | Ptr _ when chance 12 -> Null
    | Ptr _ when aliases_globals && may_share && chance sharing && globals () != [] ->
      Address (snd (pick draws (globals ())))
    | Ptr _ when may_share && arrays <> [] && chance sharing ->
      Into (pick draws arrays, if chance 50 then 0 else below draws scale)
    | Ptr _ -> Into (slot.path, 0)
    | Float kind when chance daring ->
      let large = if kind = FFloat then 0x1.fffffep127 else Float.max_float in
      let x =
        pick draws
          [
            large;
            -.large;
            nan;
            infinity;
            1e10;
            pick draws draws.fractions;
            pick draws draws.fractions;
            Z.to_float (pick draws draws.constants);
          ]
      in
      Fraction (if kind = FFloat then Int32.float_of_bits (Int32.bits_of_float x) else x)
    | Float _ -> Fraction (float (below draws (4 * scale) - scale) /. 2.)
    | Enum { eitems = _ :: _ as items; _ } -> Number (Option.get (Cil.constFoldToInt (pick draws items).eival))
    | _ -> (
        match slot.source with
        | Memory { owner = { origin = Given; _ }; _ } when is_quiet -> Number Z.zero
        | Allocation _ -> Number (if chance (daring / 2) then Z.one else Z.zero)
        | _ -> number slot)

let gap env p =
  match p.pred_content with
  | Prel (relation, a, b) -> (
      match Acsl_run.attempt env (fun env -> (Term_run.value env a, Term_run.value env b)) with
      | Some ((Int (Const a), Int (Const b)), _) -> Some (relation, Z.abs (Z.sub a b))
      | _ -> None)
  | _ -> None

(* One input moves by as much as the two sides are apart, or is drawn again. *)
let rec adjust draws (env : Term_run.env) p ~tries =
  let inputs = env.run.inputs in
  match Given_inputs.reading inputs (fun () -> Acsl_run.holds env p) with
  | true, _ | _, [] -> ()
  | _ when tries = 0 -> ()
  | _, (last :: _ as read) ->
    let slot = if below draws 2 = 0 then last else pick draws read in
    let old = Given_inputs.Paths.find slot.path (Given_inputs.choices inputs) in
    let moved =
      match (old, gap env p) with
      | Number n, Some (relation, gap) when below draws 4 > 0 ->
        let step = if relation = Req then gap else Z.add gap (Z.of_int (below draws 3)) in
        List.filter_map (fitting slot) [ Z.add n step; Z.sub n step ]
      | _ -> []
    in
    let works choice =
      Given_inputs.set inputs slot choice;
      Acsl_run.holds env p
    in
    if not (List.exists works moved) then begin
      if moved = [] then Given_inputs.choose_again inputs slot else Given_inputs.set inputs slot old;
      adjust draws env p ~tries:(tries - 1)
    end

let rec meet draws env p =
  match p.pred_content with
  | Pand (a, b) ->
    meet draws env a;
    meet draws env b
  | Pimplies (a, b) -> if Acsl_run.holds env a then meet draws env b
  | Por (a, b) -> if not (Acsl_run.holds env p) then meet draws env (pick draws [ a; b ])
  | Pforall (variables, body) -> Seq.iter (fun env -> meet draws env body) (Acsl_run.instances env variables body)
  | Papp (({ l_body = LBpred body; _ } as info), labels, args) when not (Acsl_numbers.is_of_libc info) ->
    meet draws (Term_run.inside env info labels args) body
  | _ -> adjust draws env p ~tries:8
