open Cil_types

let of_source = List.filter (function Var v, _ -> not (Unordered.is_intermediate v) | Mem _, _ -> true)
let regions (context : Obligation.context) = List.concat_map (Effects.of_lval (Obligation.whole context) context.kf)

let stores stmts =
  let is_assignment stmt = match stmt.skind with Instr (Local_init _) -> false | _ -> true in
  of_source (List.map fst (List.concat_map Calls.stores (List.filter is_assignment stmts)))

(* An operator's own access comes after the values of its operands, but not after the stores among them, as in
   [i = i++] and [a[--n]]. Whether the two are to one place is a matter for a proof, as in [a[i] = a[j] = 0]. *)
let apart (context : Obligation.context) ~refusal stmt how a b =
  let is_computed = function Var _, offset -> not (Cil.isConstantOffset offset) | Mem _, _ -> true in
  (* A bit-field has no address, and to WP the members of a union lie apart. *)
  let is_plain lval = List.for_all (fun f -> f.fcomp.cstruct && f.fbitfield = None) (Walk.fields (Walk.address lval)) in
  let address lval = Logic_utils.expr_to_term (Cil.mkAddrOf ~loc:(Stmts.loc stmt) lval) in
  let text = Printf.sprintf "%s and %s, which are %s in no set order, are apart" (Show.lval a) (Show.lval b) how in
  Obligation.make Unsequenced stmt text
    (match stmt.skind with
     | _ when not (Effects.any_meet (regions context [ a ]) (regions context [ b ])) -> Rule Effects
     | Block _ | UnspecifiedSequence _ -> Refused (refusal ())
     | _ when not (is_plain a && is_plain b && (is_computed a || is_computed b)) -> Refused (refusal ())
     | _ -> Formula (Logic_const.pseparated [ address a; address b ]))

let finding (context : Obligation.context) stmt =
  Finding.make ~owner:context.kf Unsequenced (Stmts.loc stmt) (Show.stmt stmt)

(* To read such an object is a side effect (C17 5.1.2.3p2). *)
let is_volatile lval = Layout.is_volatile (Cil.typeOfLval lval)
let inside stmt = Walk.statements (Walk.stmt stmt)
let parts stmt = match stmt.skind with UnspecifiedSequence (_ :: _ :: _ as parts) -> parts | _ -> []
let lists load (_, _, _, loads, _) = List.exists (Cil_datatype.LvalStructEq.equal load) loads

(* The kernel puts the stores that have no order in a sequence. *)
let of_sequence context stmt =
  let of_pair ((earlier, _, _, _, _), (later, _, _, _, _)) =
    let apart = apart context ~refusal:(fun () -> finding context stmt) later "written" in
    List.concat_map (fun a -> List.map (apart a) (stores (inside later))) (stores (inside earlier))
  in
  List.concat_map of_pair (Basics.pairs (parts stmt))

(* The sequences that hold all of [stmts], innermost first. Stored justifications name a conflict by its sequence. *)
let holding kf stmts =
  let holds it = parts it != [] && stmts != [] && List.for_all (fun s -> List.memq s (inside it)) stmts in
  List.sort (fun a b -> List.compare_lengths (inside a) (inside b)) (List.filter holds (Funcs.statements kf))

(* Its lists of what they read have gaps, so the reads are taken from the operands of the source. *)
let of_operation (context : Obligation.context) ({ source; operands; around } : Unordered.operation) =
  let regions accesses = regions context (of_source (List.map snd accesses))
  and loads = List.filter_map (function stmt, { enode = Lval lval; _ } -> Some (stmt, lval) | _ -> None)
  and stores (it : Unordered.t) = List.concat_map (fun s -> List.map (fun l -> (s, l)) (stores [ s ])) it.statements
  and calls = List.concat_map (fun (it : Unordered.t) -> it.calls) operands in
  let accesses it = stores it @ loads it.values and all_stores = List.concat_map stores operands in
  let refusal () = match holding context.kf (calls @ List.map fst all_stores) with
    | sequence :: _ -> finding context sequence
    | [] -> Finding.make ~owner:context.kf Unsequenced source.loc (Lazy.force source.text)
  in
  let of_call view call = Effects.[ of_call view call; { reads = claimed_by view call; writes = [] } ] in
  let called (it : Unordered.t) = Effects.sum (List.concat_map (of_call (Obligation.whole context)) it.calls) in
  let call_races (a, b) =
    let a = called a and by_b = called b in
    Effects.any_meet a.writes (by_b.reads @ by_b.writes @ regions (accesses b))
    || Effects.any_meet a.reads (regions (stores b))
  and in_both_orders = List.concat_map (fun (a, b) -> [ (a, b); (b, a) ]) (Basics.pairs operands) in
  (* The formula stands at the later access, so the address of the earlier one must not have changed by then. *)
  let of_pair ~sibling a b =
    let rank (stmt, _) = (List.hd operands).rank stmt in
    let (_, earlier), (stmt, later) = if rank a <= rank b then (a, b) else (b, a) in
    let address = loads (List.map (fun e -> (stmt, e)) (Walk.evaluated (Walk.address earlier))) in
    let obligation = apart context ~refusal stmt "reached" earlier later in
    let refused finding = { obligation with evidence = Refused finding }
    and is_listed_in sequence = sibling && List.exists (lists (snd b)) (parts sequence) in
    match List.find_opt is_listed_in (holding context.kf [ fst a ]) with
    | Some sequence -> refused (finding context sequence)
    | None when Effects.any_meet (regions address) (regions all_stores) -> refused (refusal ())
    | None -> obligation
  and may_meet a b = Effects.any_meet (regions [ a ]) (regions [ b ]) in
  let between ~sibling these those =
    List.concat_map (fun a -> List.map (of_pair ~sibling a) (List.filter (may_meet a) those)) these
  and in_any_order stmt =
    Obligation.make Unsequenced stmt (Lazy.force source.text ^ " has one meaning in any order")
      (if List.exists call_races in_both_orders || Unordered.may_hide_a_fault operands then Refused (refusal ())
       else Rule Effects)
  in
  let volatiles (it : Unordered.t) = List.filter (fun (_, lval) -> is_volatile lval) (loads it.values) in
  let of_volatiles (a, b) =
    let later (stmt, _) = List.filter (fun (other, _) -> other != stmt) (volatiles b) in
    List.concat_map (fun read -> between ~sibling:false [ read ] (later read)) (volatiles a)
  in
  List.map in_any_order (Basics.take 1 (List.concat_map (fun (it : Unordered.t) -> it.calls @ it.statements) operands))
  @ List.concat_map (fun (a, b) -> between ~sibling:true (stores a) (accesses b)) in_both_orders
  @ between ~sibling:false all_stores (loads around)
  @ List.concat_map of_volatiles (Basics.pairs operands)

(* The reads of one statement have no order. *)
let of_volatile_reads context stmt =
  let read e = match e.enode with Lval lval when is_volatile lval -> Some (e.eloc, lval) | _ -> None in
  (* Frama-C writes the target of [a[v] += 1] twice. *)
  let reads = List.map snd (Basics.unique_by fst (List.filter_map read (Stmts.evaluated stmt))) in
  let is_inside a b = List.memq a (Walk.lvalues (Walk.address b)) in
  let of_pair (a, b) = apart context ~refusal:(fun () -> finding context stmt) stmt "read" a b in
  List.map of_pair (List.filter (fun (a, b) -> not (is_inside a b || is_inside b a)) (Basics.pairs reads))

let of_function (context : Obligation.context) =
  List.concat_map (fun stmt -> of_sequence context stmt @ of_volatile_reads context stmt) (Funcs.statements context.kf)
  @ List.concat_map (of_operation context) (Unordered.of_function context.kf)
