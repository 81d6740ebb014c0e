open Cil_types
module Table = Kernel_function.Hashtbl

type t = { allocates : bool; frees : bool; is_complete : bool; owns : term list option }

let nothing = { allocates = false; frees = false; is_complete = true; owns = Some [] }
let changes_heap effects = effects.allocates || effects.frees

let both a b =
  {
    a with
    allocates = a.allocates || b.allocates;
    frees = a.frees || b.frees;
    is_complete = a.is_complete && b.is_complete;
  }

let clauses kf =
  List.filter_map
    (fun b -> match b.b_allocation with FreeAlloc (freed, made) -> Some (freed, made) | FreeAllocAny -> None)
    (Funcs.behaviors kf)

let has_allocation_clause kf = List.length (clauses kf) > 0
let preconditions kf = Funcs.(List.concat_map (fun b -> List.map statement (b.b_requires @ b.b_assumes)) (behaviors kf))
let is_freeable p = match p.pred_content with Pfreeable _ -> true | _ -> false
let is_fresh p = match p.pred_content with Pfresh _ -> true | _ -> false
let is_allocable p = match p.pred_content with Pallocable _ -> true | _ -> false

let speaks_of_blocks piece =
  List.exists (fun p -> is_freeable p || is_fresh p || is_allocable p) (Walk.predicates piece)

let mention test = List.exists (Formula.mentions test)

let unfold info labels args =
  let is_formal t = match t.term_node with TLval (TVar v, _) -> List.memq v info.l_profile | _ -> false in
  match Formula.unfold_predicate info labels args with
  | Some body when not (List.exists is_formal (Walk.terms (Walk.predicate body))) -> Some body
  | _ -> None

exception Not_a_list

let rec freeable_in ~unfolded p =
  let inside = List.concat_map (freeable_in ~unfolded) in
  match (p.pred_content, Compat.predicate_conditional p) with
  | _ when not (mention is_freeable [ p ]) -> []
  | Pfreeable (_, pointer), _ -> [ pointer ]
  | (Pand (a, b) | Por (a, b) | Pimplies (a, b) | Piff (a, b)), _ | _, Some (_, a, b) -> inside [ a; b ]
  | (Pnot a | Pat (a, BuiltinLabel (Here | Pre))), _ -> inside [ a ]
  | Papp (info, labels, args), _ when not (List.memq info unfolded) -> (
      match unfold info labels args with
      | Some body -> freeable_in ~unfolded:(info :: unfolded) body
      | None -> raise Not_a_list)
  | _ -> raise Not_a_list

let required kf = try Some (List.concat_map (freeable_in ~unfolded:[]) (preconditions kf)) with Not_a_list -> None

let of_contract kf =
  let written pick = List.exists (fun clause -> List.length (pick clause) > 0) (clauses kf) in
  let declared = { nothing with allocates = written snd; frees = written fst; owns = required kf } in
  match Allocator.of_function kf with
  | Some (Malloc | Calloc) -> { nothing with allocates = true }
  | Some Realloc -> { declared with allocates = true; frees = true }
  | Some Free -> { declared with frees = true }
  | None when Funcs.is_user_code kf -> declared
  | None ->
    let is_new = mention is_fresh (Funcs.postconditions kf) in
    let may_end = mention is_freeable (preconditions kf) || mention is_allocable (Funcs.postconditions kf) in
    {
      declared with
      allocates = declared.allocates || is_new;
      frees = declared.frees || (may_end && not (has_allocation_clause kf));
      owns = (if mention is_freeable (Funcs.postconditions kf) && not is_new then None else declared.owns);
    }

let known = Table.create 64
let forget () = Table.reset known
let find kf = match Table.find_opt known kf with Some (same, effects) when same == kf -> Some effects | _ -> None

let unknown_calls stmts =
  let is_unknown stmt = Option.is_some (Calls.of_stmt stmt) && List.length (Calls.targets stmt) = 0 in
  { nothing with is_complete = not (List.exists is_unknown stmts) }

let rec of_function kf =
  if Option.is_none (find kf) then List.iter summarise (Calls.groups [ kf ]);
  Option.get (find kf)

and summarise group =
  if Option.is_none (find (List.hd group)) then
    let own = List.map (fun kf -> (kf, both (of_contract kf) (unknown_calls (Funcs.statements kf)))) group in
    let outside = List.filter (fun kf -> not (List.memq kf group)) (List.concat_map Calls.callees group) in
    let all = own @ List.map (fun kf -> (kf, of_function kf)) outside in
    let total = List.fold_left both nothing (List.map snd all) in
    (* A callee that frees, or hands out, blocks that nobody can list leaves its callers no list either. *)
    let is_vague (kf, effects) =
      Option.is_none effects.owns
      && ((total.frees && not (has_allocation_clause kf)) || mention is_freeable (Funcs.postconditions kf))
    in
    let has_list = not (List.exists is_vague all) in
    List.iter
      (fun (kf, own) -> Table.replace known kf (kf, { total with owns = (if has_list then own.owns else None) }))
      own

let of_statements stmts =
  List.fold_left both (unknown_calls stmts) (List.map of_function (List.concat_map Calls.targets stmts))

let may_allocate kf = (of_function kf).allocates
