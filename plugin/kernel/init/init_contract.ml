open Cil_types

let is_among names kf = List.mem (Funcs.name kf) names && not (Funcs.is_user_code kf)

let is_allocator =
  let on_stack = [ "alloca"; "__builtin_alloca"; "__fc_vla_alloc" ] in
  is_among ([ "malloc"; "realloc"; "reallocarray"; "aligned_alloc"; "posix_memalign" ] @ on_stack)

let on_bytes kf args =
  match args with
  | [ target; _; count ] when is_among [ "memset"; "memcpy"; "memmove" ] kf -> Some (Some target, count)
  | [ _; _; count ] when is_among [ "memcmp" ] kf -> Some (None, count)
  | _ -> None

let cell_size pointer = Option.bind (Layout.target (Cil.typeOf pointer)) Layout.size

(* The pointers through which a term looks at memory. *)
let loads piece =
  let through t =
    match t.term_node with TLval (TMem pointer, _) -> [ pointer ] | Tapp (_, _ :: _, args) -> args | _ -> []
  in
  List.concat_map through (Walk.terms piece)

let rec looks_through depth p =
  let through p =
    match p.pred_content with
    | Pvalid_read (_, t) | Pinitialized (_, t) -> [ t ]
    | Papp (info, (_ :: _ as labels), args) -> (
        match Formula.unfold_predicate info labels args with
        | Some body when depth < 4 -> looks_through (depth + 1) body
        | _ -> args)
    | _ -> []
  in
  loads (Walk.predicate p) @ List.concat_map through (Walk.predicates (Walk.predicate p))

let in_old_state piece =
  let in_term t = match t.term_node with Tat (old, _) -> loads (Walk.term old) | _ -> []
  and in_predicate p = match p.pred_content with Pat (old, _) -> looks_through 0 old | _ -> [] in
  List.concat_map in_term (Walk.terms piece) @ List.concat_map in_predicate (Walk.predicates piece)

let inputs kf =
  let sources (entry : Frame.entry) = List.map Walk.term (Option.value entry.sources ~default:[]) in
  loads (Walk.all (List.concat_map sources (Frame.entries kf)))
  @ List.concat_map (looks_through 0) (Heap_effects.preconditions kf)
  @ in_old_state (Walk.all (List.map Walk.predicate (Funcs.postconditions kf)))

let reads kf (v, cell) =
  let is_assigned (entry : Frame.entry) =
    match entry.location.term_node with TLval (TMem pointer, _) -> Init_claim.is_based_on v pointer | _ -> false
  in
  let is_output = List.exists is_assigned (Frame.entries kf) || (Funcs.is_libc kf && Funcs.has_assigns kf) in
  (not (is_allocator kf || is_among [ "free"; "__fc_vla_free" ] kf))
  && (Compat.is_const cell || (not is_output) || List.exists (Init_claim.is_based_on v) (inputs kf))

let extent kf v =
  let its = List.filter (Init_claim.is_based_on v) in
  let valid p = its (Init_claim.made_valid p) in
  (* The room that a string is to grow into is not read. *)
  let string p =
    match p.pred_content with
    | Papp ({ l_var_info = { lv_name = "valid_string" | "valid_read_string"; _ }; _ }, _, _) ->
      List.map (fun (c : Init_claim.t) -> c.cells) (Init_claim.within ~atom:valid p)
    | _ -> []
  in
  match if Funcs.is_libc kf then Init_claim.in_requires ~atom:string kf else [] with
  | [] -> ( match Init_claim.in_requires ~atom:valid kf with [] -> None | claims -> Some claims)
  | strings -> Some strings

let promises kf =
  let outputs = List.filter (fun pointer -> not (reads kf pointer)) (Init_summary.pointers kf) in
  let is_output cells = List.exists (fun (v, _) -> Init_claim.is_based_on v cells) outputs in
  if Funcs.is_libc kf then []
  else Init_claim.in_ensures ~atom:(fun p -> List.filter is_output (Init_claim.compared p)) kf

let summary kf : Init_summary.t =
  let worst = Init_summary.worst kf and read = List.filter (reads kf) (Init_summary.pointers kf) in
  let structures = List.filter (fun v -> Layout.is_aggregate v.vtype) (Kernel_function.get_formals kf) in
  let part (v, _) =
    let is_one (c : Init_claim.t) = match c.cells.term_node with TLval (TVar _, TNoOffset) -> true | _ -> false in
    match extent kf v with
    | Some claims when List.for_all is_one claims -> Parts.within (At 0) (Parts.all_of (Pointee v))
    | _ -> Parts.somewhere_in (Pointee v)
  in
  let leads_on typ = Scalars.holds_pointer typ && not (Layout.is_file typ) in
  let is_global_pointer t =
    match (Init_claim.base t).term_node with
    | TLval (TVar { lv_origin = Some v; _ }, _) -> v.vglob && not (Place.in_libc v.vdecl)
    | _ -> false
  in
  let valid = List.map (fun (c : Init_claim.t) -> c.cells) (Init_claim.in_requires ~atom:Init_claim.made_valid kf) in
  let goes_deep =
    List.exists leads_on (List.map snd read @ List.map (fun v -> v.vtype) structures)
    || List.exists is_global_pointer (inputs kf @ valid)
  in
  let rec may_be_pointer = function
    | Ctype typ -> Scalars.holds_pointer typ
    | Ltype (_, cells) -> List.exists may_be_pointer cells
    | _ -> false
  in
  let stores_pointer ({ location; _ } : Frame.entry) =
    may_be_pointer location.term_type && not (Logic_utils.is_result location)
  in
  let fresh = if is_allocator kf then [ Parts.somewhere_in Heap ] else [] in
  let keeps = List.exists stores_pointer (Frame.entries kf) || not (Funcs.has_assigns kf) in
  {
    reads = List.map part read @ List.map (fun v -> Parts.all_of (Variable v)) structures;
    reads_loaded = (if goes_deep then worst.reads_loaded else []);
    writes = [];
    keeps = (if is_among [ "posix_memalign" ] kf then fresh else if keeps then worst.keeps else []);
    points_to =
      (if is_allocator kf then fresh
       else if is_among [ "calloc" ] kf then [ Parts.somewhere_in Static ]
       else worst.points_to);
    result = [ [] ];
  }
