# A game of Sprouts Lab. A move that you add needs only its name.
format: 1
ruleset:
  name: golden
  spots:
    dot:
      lives: 3
    cross:
      arms: 4
    tee:
      arms: 3
  start:
  - spot: dot
    count: n
  - spot: cross
    count: 2
  - figure: ring
    size: 3
    inside:
    - spot: dot
  move:
    adds:
    - dot
    - tee
    - nothing
    loops: true
  ending: normal
  players: 2
  opening: 1(:dot)2
surface:
  name: crosscaps-5
  title: Sphere with 5 crosscaps
  gluing: c1 c1 c2 c2 c3 c3 c4 c4 c5 c5
n: 3
moves:
- {name: '4.1(11:dot)10.1{twisted}', exact: '4.1(11:dot)10.1~[]{join,twisted,non-orientable}'}
- {name: '3(12:dot)5.3{twisted}', exact: '3.0(12:dot)5.3~[]{join,twisted,non-orientable}'}
- {name: '5.0()12.1{two-sided}', exact: '5.0()12.1~[]{two-sided,non-orientable}'}
- {name: '3(13<)11.1{straight}', exact: '3.0(13:tee<)11.1~[]{join,straight,non-orientable}'}
- {name: '4.3()5.2[6-8,c2]', exact: '4.3()5.2[1,2,5.3,c1]~[]{separating,non-orientable,left}'}
- {name: '1()2~[5.3]{one-sided}', exact: '1.0()2.0~[5.3]{one-sided,orientable}'}
- {name: '7(14:dot@9)8', exact: '7.0(14:dot)8.0{separating,left}'}
- {name: '4(15:dot)5{one-sided}', exact: '4.2(15:dot)5.1~[]{one-sided,non-orientable}'}
- {name: 6(16<)15, exact: '6.0(16:tee<)15.0~[]{join,straight,non-orientable}'}
- {name: '1.1(17:dot)13[5.3]', exact: '1.1(17:dot)13.2[5.3]{separating,left}'}
- {name: '2(18:dot)3', exact: '2.1(18:dot)3.1[17]{separating,left}'}
- {name: 17()18, exact: '17.0()18.1{separating,left}'}
- {name: '9(19>)9{right}', exact: '9.0(19:tee>)9.0[14]{separating,left}'}
- {name: 9()14, exact: '9.0()14.0{join}'}
