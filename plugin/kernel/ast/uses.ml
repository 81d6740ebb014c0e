open Cil_types

type t = {
  variables : varinfo list;
  functions : kernel_function list;
  comps : compinfo list;
  enums : enuminfo list;
  typedefs : typeinfo list;
  logic : logic_info list;
}

let initializer_of v = try Globals.Vars.find v with Not_found -> { init = None }
let initialiser v visitor = ignore (Cil.visitCilGlobal visitor (GVar (v, initializer_of v, v.vdecl)))

let whole kf visitor =
  Walk.contract kf visitor;
  if Kernel_function.is_definition kf then begin
    let definition = Kernel_function.get_definition kf in
    let declare v = ignore (Cil.visitCilType visitor v.vtype) in
    List.iter declare ((definition.svar :: definition.sformals) @ definition.slocals);
    Walk.body kf visitor;
    List.iter (fun (_, a) -> Walk.annotation a visitor) (Funcs.code_annotations kf)
  end

class collector ~contracts ~initialisers =
  object (self)
    inherit Cil.nopCilVisitor
    val seen = Hashtbl.create 64
    val mutable found = { variables = []; functions = []; comps = []; enums = []; typedefs = []; logic = [] }
    method found = found
    method private visitor = (self :> Cil.cilVisitor)
    method private typ t = ignore (Cil.visitCilType self#visitor t)

    method private once key work =
      if not (Hashtbl.mem seen key) then begin
        Hashtbl.add seen key ();
        work ()
      end

    method private global v =
      self#once (`Variable v.vid) @@ fun () ->
      self#typ v.vtype;
      match Compat.shape v.vtype with
      | Fun _ ->
        let kf = Globals.Functions.get v in
        found <- { found with functions = kf :: found.functions };
        if contracts then Walk.contract kf self#visitor
      | _ ->
        found <- { found with variables = v :: found.variables };
        if initialisers then initialiser v self#visitor

    method private enum e = self#once (`Enum e.ename) (fun () -> found <- { found with enums = e :: found.enums })

    method private logic info =
      self#once (`Logic info.l_var_info.lv_id) @@ fun () ->
      found <- { found with logic = info :: found.logic };
      Walk.definitions [ info ] self#visitor

    method! vvrbl v =
      if v.vglob then self#global v;
      Cil.SkipChildren

    method! vlogic_var_use lv =
      (match lv.lv_origin with
       | Some v -> if v.vglob then self#global v
       | None ->
         let same info = info.l_var_info.lv_id = lv.lv_id in
         List.iter self#logic (List.filter same (Logic_env.find_all_logic_functions lv.lv_name)));
      Cil.SkipChildren

    method! vlogic_info_use info =
      if not (Logic_env.is_builtin_logic_function info.l_var_info.lv_name) then self#logic info;
      Cil.SkipChildren

    method! vexpr e =
      (match e.enode with Const (CEnum item) -> self#enum item.eihost | _ -> ());
      Cil.DoChildren

    method! vterm t =
      (match t.term_node with TConst (LEnum item) -> self#enum item.eihost | _ -> ());
      Cil.DoChildren

    method! vtype t =
      (match (Compat.typedef_of t, Compat.shape t) with
       | Some info, _ ->
         self#once (`Typedef info.tname) @@ fun () ->
         found <- { found with typedefs = info :: found.typedefs };
         self#typ info.ttype
       | None, Comp comp ->
         self#once (`Comp comp.ckey) @@ fun () ->
         found <- { found with comps = comp :: found.comps };
         List.iter (fun field -> self#typ field.ftype) (Layout.members comp)
       | None, Enum e -> self#enum e
       | _ -> ());
      Cil.DoChildren
  end

let collect ?(contracts = true) ?(initialisers = true) (pieces : Walk.piece list) =
  let collector = new collector ~contracts ~initialisers in
  Walk.all pieces (collector :> Cil.cilVisitor);
  collector#found

let of_functions functions = collect (List.map whole functions)
let named_by functions = collect ~initialisers:false (List.map whole functions)
let of_function_alone kf = collect ~contracts:false [ whole kf ]
let of_contract kf = collect [ Walk.contract kf ]
let of_annotations all = collect [ Walk.global_annotations all ]

let with_logic kf =
  let { functions; logic; _ } = of_functions [ kf ] in
  Walk.all ((whole kf :: List.map Walk.contract functions) @ [ Walk.definitions logic ])

let of_pieces pieces = collect pieces
