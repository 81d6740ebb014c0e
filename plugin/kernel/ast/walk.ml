open Cil_types

type piece = Cil.cilVisitor -> unit

let piece visit node visitor = ignore (visit visitor node)
let exp = piece Cil.visitCilExpr
let address = piece Cil.visitCilLval
let stmt = piece Cil.visitCilStmt
let body kf = piece Cil.visitCilBlock (Kernel_function.get_definition kf).sbody
let term = piece Cil.visitCilTerm
let predicate = piece Cil.visitCilPredicate
let assigns = piece Cil.visitCilAssigns
let annotation = piece Cil.visitCilCodeAnnotation
let annotations stmt visitor = List.iter (fun a -> annotation a visitor) (Annotations.code_annot stmt)
let global_annotations all visitor = List.iter (fun a -> piece Cil.visitCilAnnotation a visitor) all
let definitions all = global_annotations (List.map (fun info -> Dfun_or_pred (info, Compat.unknown_loc)) all)
let spec = piece Cil.visitCilFunspec
let contract kf = spec (Compat.written_spec kf)
let all pieces visitor = List.iter (fun piece -> piece visitor) pieces

let own stmt =
  match stmt.skind with
  | Instr instr -> piece Cil.visitCilInstr instr
  | If (e, _, _, _) | Switch (e, _, _, _) | Return (Some e, _) -> exp e
  | _ -> ignore

let noting note node =
  note node;
  Cil.DoChildren

let reader ?(stmt = ignore) ?(exp = fun _ -> Cil.DoChildren) ?(lval = ignore) ?(variable = ignore) ?(field = ignore)
    ?(term = ignore) ?(predicate = ignore) () =
  let in_offset = noting (function Field (f, _) -> field f | Index _ | NoOffset -> ()) in
  object
    inherit Cil.nopCilVisitor
    method! vstmt = noting stmt
    method! vexpr = exp
    method! vlval = noting lval
    method! vvrbl = noting variable
    method! voffs = in_offset
    method! vinitoffs = in_offset
    method! vterm_offset = noting (function TField (f, _) -> field f | TIndex _ | TModel _ | TNoOffset -> ())
    method! vterm = noting term
    method! vpredicate = noting predicate
  end

let collect make_visitor (piece : piece) =
  let found = ref [] in
  piece (make_visitor (fun node -> found := node :: !found));
  List.rev !found

let statements = collect (fun stmt -> reader ~stmt ~exp:(fun _ -> Cil.SkipChildren) ())

let enclosing_blocks kf =
  let table = Cil_datatype.Stmt.Hashtbl.create 64 in
  let rec enter outer block = List.iter (note (block :: outer)) block.bstmts
  and note blocks stmt =
    Cil_datatype.Stmt.Hashtbl.replace table stmt blocks;
    match stmt.skind with
    | Block block | Loop (_, block, _, _, _) | Switch (_, block, _, _) -> enter blocks block
    | If (_, yes, no, _) -> List.iter (enter blocks) [ yes; no ]
    | UnspecifiedSequence parts -> List.iter (fun (part, _, _, _, _) -> note blocks part) parts
    | Instr _ | Return _ | Goto _ | Break _ | Continue _ -> ()
    | Throw _ | TryCatch _ | TryFinally _ | TryExcept _ -> invalid_arg "C has no exceptions"
  in
  enter [] (Kernel_function.get_definition kf).sbody;
  Cil_datatype.Stmt.Hashtbl.find table

let expressions = collect (fun note -> reader ~exp:(noting note) ())
let lvalues = collect (fun lval -> reader ~lval ())
let variables = collect (fun variable -> reader ~variable ())
let fields = collect (fun field -> reader ~field ())
let terms = collect (fun term -> reader ~term ())
let predicates = collect (fun predicate -> reader ~predicate ())

let logic_variables piece =
  let named t =
    match t.term_node with TLval (TVar v, _) | TAddrOf (TVar v, _) | TStartOf (TVar v, _) -> v.lv_origin | _ -> None
  in
  List.filter_map named (terms piece)

let evaluated ?(innermost_first = false) =
  let visit note e =
    match e.enode with
    | SizeOfE _ | AlignOfE _ ->
      note e;
      Cil.SkipChildren
    | _ when innermost_first ->
      Cil.DoChildrenPost
        (fun e ->
           note e;
           e)
    | _ -> noting note e
  in
  collect (fun note -> reader ~exp:(visit note) ())

let rewriter ?(exp = fun _ -> None) ?(term = fun _ -> None) ?(label = Fun.id) ?(variable = fun _ -> None) () =
  let action = function Some other -> Cil.ChangeTo other | None -> Cil.DoChildren in
  object
    inherit Cil.nopCilVisitor
    method! vexpr e = action (exp e)
    method! vterm t = action (term t)
    method! vvrbl v = action (variable v)
    method! vlogic_label l = Cil.ChangeTo (label l)
    method! vlogic_info_decl info = Cil.ChangeDoChildrenPost ({ info with l_body = info.l_body }, Fun.id)

    method! vlogic_var_use lv =
      match Option.bind lv.lv_origin variable with
      | Some copy -> Cil.ChangeTo (Cil.cvar_to_lvar copy)
      | None -> Cil.SkipChildren
  end

let bottom_up ?(exp = Fun.id) ?(term = Fun.id) ?(predicate = Fun.id) () =
  object
    inherit Cil.nopCilVisitor
    method! vexpr _ = Cil.DoChildrenPost exp
    method! vterm _ = Cil.DoChildrenPost term
    method! vpredicate _ = Cil.DoChildrenPost predicate
    method! vlogic_info_decl info = Cil.ChangeDoChildrenPost ({ info with l_body = info.l_body }, Fun.id)
  end

let applications piece =
  List.filter_map (fun t -> match t.term_node with Tapp (f, at, _) -> Some (f, at) | _ -> None) (terms piece)
  @ List.filter_map (fun p -> match p.pred_content with Papp (f, at, _) -> Some (f, at) | _ -> None) (predicates piece)

let labels =
  collect (fun note ->
      object
        inherit Cil.nopCilVisitor
        method! vlogic_label label = note label; Cil.SkipChildren
      end)

let rec initial_values = function
  | SingleInit e -> [ e ]
  | CompoundInit (_, parts) -> List.concat_map (fun (_, part) -> initial_values part) parts
