open Cil_types

let rec same_layout a b =
  match (Compat.shape a, Compat.shape b) with
  | Int a, Int b -> a = b
  | Enum { ekind; _ }, Int kind | Int kind, Enum { ekind; _ } -> ekind = kind
  | Enum a, Enum b -> a.ekind = b.ekind
  | Float a, Float b -> a = b
  | Ptr a, Ptr b | Array (a, _), Array (b, _) -> same_layout a b
  | Comp a, Comp b -> a.ckey = b.ckey
  | Fun (a, these), Fun (b, those) -> List.length these = List.length those && List.for_all2 same_layout (a :: these) (b :: those)
  | Void, Void | Opaque, Opaque -> true
  | _ -> false

(* A pointer to an object also points to its first cell or member. *)
let rec starts_with whole part =
  same_layout whole part
  ||
  match Compat.shape whole with
  | Array (cell, _) -> starts_with cell part
  | Comp { cstruct = true; cfields = Some (first :: _); _ } -> starts_with first.ftype part
  | _ -> false

let is_void typ = Compat.shape typ = Void

let rec is_null e = Cil.isZero e || match e.enode with CastE (_, inner) -> is_null inner | _ -> false

(* The pointer's type before any casts to [void *] around it. *)
let rec original_type e =
  match (e.enode, Compat.shape (Cil.typeOf e)) with
  | CastE (_, inner), Ptr target when is_void target -> original_type inner
  | _ -> Cil.typeOf e

let reinterprets ~fresh ~from target =
  match (Compat.shape from, Compat.shape target) with
  | _, Ptr wanted when is_void wanted -> false
  | Ptr had, Ptr _ when is_void had -> not fresh
  | Ptr had, Ptr wanted -> not (starts_with had wanted)
  | (Int _ | Enum _), Ptr _ -> true
  | _ -> false

let allocates stmt = List.exists (fun f -> Funcs.is_libc f && List.mem (Funcs.name f) [ "malloc"; "calloc"; "realloc" ]) (Calls.targets stmt)

let casts kf =
  let result_of stmt = match Calls.of_stmt stmt with Some { result = Some (Var v, NoOffset); _ } when allocates stmt -> Some v | _ -> None in
  let allocated = List.filter (fun v -> v.vtemp) (List.filter_map result_of (Funcs.statements kf)) in
  let in_stmt stmt =
    let found = ref [] in
    let note ~fresh from target =
      if reinterprets ~fresh ~from target then
        found := Finding.at kf stmt ~detail:(Printf.sprintf "%s is cast to %s" (Show.typ from) (Show.typ target)) "pointer_cast" :: !found
    in
    Stmts.visit_own stmt
      (object
         inherit Cil.nopCilVisitor

         method! vexpr e =
           (match e.enode with
           | CastE (target, inner) when not (is_null inner) ->
             let fresh = match inner.enode with Lval (Var v, NoOffset) -> List.memq v allocated | _ -> false in
             note ~fresh (original_type inner) target
           | _ -> ());
           match e.enode with SizeOfE _ -> Cil.SkipChildren | _ -> Cil.DoChildren
      end);
    (match (Calls.of_stmt stmt, Calls.targets stmt) with
    | Some { result = Some lval; _ }, [ callee ] -> note ~fresh:(allocates stmt) (Kernel_function.get_return_type callee) (Cil.typeOfLval lval)
    | _ -> ());
    Basics.take 1 !found
  in
  List.concat_map in_stmt (Funcs.statements kf)

let rec members = function
  | NoOffset -> []
  | Field (f, rest) -> (if f.fcomp.cstruct then [] else [ f ]) @ members rest
  | Index (_, rest) -> members rest

let rec term_members = function
  | TNoOffset -> []
  | TField (f, rest) -> (if f.fcomp.cstruct then [] else [ f ]) @ term_members rest
  | TIndex (_, rest) | TModel (_, rest) -> term_members rest

let members_in visit =
  let found = ref [] in
  visit
    (object
       inherit Cil.nopCilVisitor
       method! voffs offset = found := members offset @ !found; Cil.DoChildren
       method! vinitoffs offset = found := members offset @ !found; Cil.DoChildren
       method! vterm_offset offset = found := term_members offset @ !found; Cil.DoChildren
    end);
  !found

(* A member is written by an assignment or initialiser, or through its address. *)
let writes stmt =
  let escaping = ref [] in
  Stmts.visit_own stmt
    (object
       inherit Cil.nopCilVisitor
       method! vinitoffs offset = escaping := members offset @ !escaping; Cil.DoChildren

       method! vexpr e =
         (match e.enode with AddrOf (_, offset) | StartOf (_, offset) -> escaping := members offset @ !escaping | _ -> ());
         Cil.DoChildren
    end);
  let assigned =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Set ((_, offset), _, _)), _ | _, Some { result = Some (_, offset); _ } -> members offset
    | _ -> []
  in
  let frame callee visitor =
    List.iter (fun b -> ignore (Cil.visitCilAssigns visitor b.b_assigns)) (Compat.written_spec callee).spec_behavior
  in
  assigned @ !escaping @ List.concat_map (fun callee -> members_in (frame callee)) (Calls.targets stmt)

let mentioned kf =
  members_in @@ fun visitor ->
  let uses = Uses.of_functions [ kf ] in
  Uses.visit_function visitor kf;
  List.iter (Uses.visit_contract visitor) uses.functions;
  List.iter (fun info -> ignore (Cil.visitCilAnnotation visitor (Dfun_or_pred (info, Compat.unknown_loc)))) uses.logic

(* WP keeps the members of a union apart, so a write to one leaves the others' old values. *)
let unions kf =
  match mentioned kf with
  | [] -> []
  | mentioned ->
    let overlap stmt written =
      let other f = f.fcomp.ckey = written.fcomp.ckey && f.fname <> written.fname in
      let finding f =
        let detail = Printf.sprintf "members %s and %s of union %s overlap" written.fname f.fname f.fcomp.corig_name in
        (f.fcomp.ckey, Finding.at kf stmt ~detail "union_overlap")
      in
      Option.map finding (List.find_opt other mentioned)
    in
    let all = List.concat_map (fun stmt -> List.filter_map (overlap stmt) (writes stmt)) (Stmts.all kf) in
    List.map snd (Basics.unique_by fst all)

let opaque kf stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Asm _), _ -> Some (Finding.at kf stmt ~subject:(Show.with_printer Printer.pp_stmt stmt) "inline_asm")
  | _, Some { callee = Indirect _; _ } -> Some (Finding.at kf stmt "indirect_call")
  | _ -> None

let findings kf = casts kf @ unions kf @ List.filter_map (opaque kf) (Funcs.statements kf)
let reinterprets_memory kf = casts kf <> [] || mentioned kf <> []
