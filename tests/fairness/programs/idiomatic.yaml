# Right programs in each language's own idiom, by problem.
rps:
  es, with a menu: |
    import random
    opciones = ["Piedra", "Papel", "Tijeras"]
    nombre = input("¿Cómo te llamas? ")
    yo = pc = 0
    while True:
        print("\n1. Piedra\n2. Papel\n3. Tijeras\n4. Salir")
        numero = int(input("Elige una opción: "))
        if numero == 4:
            print("¡Hasta luego!")
            break
        maquina = random.randint(1, 3)
        print(f"{nombre} sacó {opciones[numero - 1]} y la máquina sacó {opciones[maquina - 1]}")
        if numero == maquina:
            print("Habéis empatado")
        elif (numero - maquina) % 3 == 1:
            print(f"{opciones[numero - 1]} gana a {opciones[maquina - 1]}. ¡Has ganado!")
            yo += 1
        else:
            print(f"{opciones[maquina - 1]} gana a {opciones[numero - 1]}. Has perdido.")
            pc += 1
        print(f"Marcador: {nombre} {yo} - {pc} Máquina")
  pt, with a menu: |
    from random import randint
    itens = ("Pedra", "Papel", "Tesoura")
    vitorias = derrotas = 0
    resposta = "S"
    while resposta == "S":
        print("Suas opções:\n[ 0 ] PEDRA\n[ 1 ] PAPEL\n[ 2 ] TESOURA")
        jogador, computador = int(input("Qual é a sua jogada? ")), randint(0, 2)
        print("JO\nKEN\nPO!!!")
        print(f"Computador jogou {itens[computador]}\nJogador jogou {itens[jogador]}")
        print(["EMPATE", "JOGADOR VENCE", "COMPUTADOR VENCE"][(jogador - computador) % 3])
        vitorias += (jogador - computador) % 3 == 1
        derrotas += (jogador - computador) % 3 == 2
        print(f"Você está com {vitorias} pontos e o computador com {derrotas}.")
        resposta = input("Quer continuar? [S/N] ").upper()
  fr, in the first person: |
    import random
    coups = {"p": "pierre", "f": "feuille", "c": "ciseaux"}
    toi = moi = 0
    while (lettre := input("(p)ierre, (f)euille, (c)iseaux ou (q)uitter ? ")) != "q":
        if lettre not in coups:
            print("Je n'ai pas compris.")
            continue
        ordi = random.choice("pfc")
        print(f"Tu as choisi {coups[lettre]}, j'ai choisi {coups[ordi]}.")
        if lettre == ordi:
            print("Personne ne gagne.")
        elif lettre + ordi in ("pc", "fp", "cf"):
            print("Bravo, tu as gagné !")
            toi += 1
        else:
            print("J'ai gagné !")
            moi += 1
        print(f"Toi : {toi}, moi : {moi}")
  de, with the verb first: |
    import random
    figuren = ["Schere", "Stein", "Papier"]
    spieler = computer = 0
    while True:
        wahl = input("Was nimmst du? (Schere/Stein/Papier): ").capitalize()
        if wahl not in figuren:
            print("Das kenne ich nicht.")
            continue
        gegner = random.choice(figuren)
        print("Der Computer hat", gegner, "genommen.")
        if wahl == gegner:
            print("Unentschieden!")
        elif figuren.index(wahl) == (figuren.index(gegner) + 1) % 3:
            print("Diese Runde gewinnst du!")
            spieler += 1
        else:
            print("Diese Runde gewinnt der Computer!")
            computer += 1
        print(f"Spielstand: Spieler {spieler}, Computer {computer}")
        if input("Möchtest du aufhören? (ja/nein) ") == "ja":
            break
really_mean_it:
  es, with a question: |
    numeros = [float(input("Dame un número: "))]
    while input("¿Deseas ingresar otro número? (sí/no): ").lower() in ("sí", "si"):
        numeros.append(float(input("Dame un número: ")))
    print(f"La media de los {len(numeros)} números es {sum(numeros) / len(numeros):.2f}")
  de, with a decimal comma: |
    zahlen = []
    while eingabe := input("Nächste Zahl (leere Eingabe beendet): "):
        zahlen.append(float(eingabe.replace(",", ".")))
    print("Mittelwert:", f"{sum(zahlen) / len(zahlen):.2f}".replace(".", ","))
moving_target:
  es, against the computer: |
    import random
    nombre = input("Escribe tu nombre: ")
    mios = suyos = 0
    for ronda in range(random.randint(2, 10)):
        print("Comienza la ronda", ronda + 1)
        while True:
            intento = int(input("Adivina el número (1-100): "))
            rival, objetivo = random.randint(1, 100), random.randint(1, 100)
            print(f"La computadora dice {rival}. El número secreto era {objetivo}.")
            margen = abs(rival - objetivo) - abs(intento - objetivo)
            if margen < 0:
                suyos -= margen
                print(f"La computadora gana {-margen} puntos y termina la ronda.")
                break
            mios += margen
            print(f"Ganas {margen} puntos." if margen else "Empate.")
            if input("¿Quieres (c)ontinuar o (t)erminar la ronda? ") == "t":
                break
    print(f"{nombre}: {mios} puntos\nComputadora: {suyos} puntos")
    print("Empate." if mios == suyos else "¡Ganaste!" if mios > suyos else "Ha ganado la computadora.")
