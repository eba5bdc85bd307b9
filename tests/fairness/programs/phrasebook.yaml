# The reference solutions' text, piece by piece, in each of these languages. `answers` are what the player types or
# the cards are called, which a program that mixes languages may keep in English.
languages: [es, pt, fr, de, it, id, ru]
answers:
  '"rock"': ['"piedra"', '"pedra"', '"pierre"', '"stein"', '"sasso"', '"batu"', '"камень"']
  '"paper"': ['"papel"', '"papel"', '"feuille"', '"papier"', '"carta"', '"kertas"', '"бумага"']
  '"scissors"': ['"tijera"', '"tesoura"', '"ciseaux"', '"schere"', '"forbici"', '"gunting"', '"ножницы"']
  Rock, paper or scissors?: ["¿Piedra, papel o tijera?", "Pedra, papel ou tesoura?", "Pierre, feuille ou ciseaux ?",
    "Schere, Stein oder Papier?", "Sasso, carta o forbici?", "Batu, kertas atau gunting?", "Камень, ножницы или бумага?"]
  (y/n): [(s/n), (s/n), (o/n), (j/n), (s/n), (y/t), (д/н)]
  '"y"': ['"s"', '"s"', '"o"', '"j"', '"s"', '"y"', '"д"']
  Hit or stand?: [¿Pedir o plantarse?, Comprar ou parar?, Tirer ou rester ?, Ziehen oder halten?, Pesca o stai?,
    Ambil atau tahan?, Ещё или хватит?]
  '"hit"': ['"pedir"', '"comprar"', '"tirer"', '"ziehen"', '"pesca"', '"ambil"', '"ещё"']
  '"Ace"': ['"As"', '"Ás"', '"As"', '"Ass"', '"Asso"', '"As"', '"Туз"']
  '"Jack"': ['"Jota"', '"Valete"', '"Valet"', '"Bube"', '"Fante"', '"Pangeran"', '"Валет"']
  '"Queen"': ['"Reina"', '"Dama"', '"Dame"', '"Dame"', '"Regina"', '"Ratu"', '"Дама"']
  '"King"': ['"Rey"', '"Rei"', '"Roi"', '"König"', '"Re"', '"Raja"', '"Король"']
  Clubs: [Tréboles, Paus, Trèfle, Kreuz, Fiori, Keriting, Треф]
  Diamonds: [Diamantes, Ouros, Carreau, Karo, Quadri, Wajik, Бубен]
  Hearts: [Corazones, Copas, Cœur, Herz, Cuori, Hati, Червей]
  Spades: [Picas, Espadas, Pique, Pik, Picche, Sekop, Пик]
  "{rank} of {suit}": ["{rank} de {suit}", "{rank} de {suit}", "{rank} de {suit}", "{suit} {rank}", "{rank} di {suit}",
    "{rank} {suit}", "{rank} {suit}"]
messages:
  That is not one of the three.: [Opción no válida., Jogada inválida., Ce choix n'est pas valide., Ungültige Eingabe.,
    Scelta non valida., Pilihan tidak ada., Такого варианта нет.]
  The computer plays: [La computadora eligió, O computador jogou, L'ordinateur a joué, Der Computer wählt,
    Il computer ha scelto, Komputer memilih, Компьютер выбрал]
  It's a tie.: [¡Empate!, Deu empate., Égalité !, Unentschieden., Pareggio., Hasilnya seri., Ничья.]
  It is a tie.: [Es un empate., Empatou., Match nul., Gleichstand., Pareggio., Hasilnya seri., Ничья.]
  You win!: [¡Ganaste!, Você ganhou!, Vous avez gagné !, Du hast gewonnen!, Hai vinto!, Kamu menang!, Вы победили!]
  The computer wins.: [Gana la computadora., O computador venceu., L'ordinateur gagne., Der Computer gewinnt.,
    Vince il computer., Komputer menang., Победил компьютер.]
  "You:": ["Tú:", "Você:", "Vous :", "Du:", "Tu:", "Kamu:", "Вы:"]
  "Computer:": ["Computadora:", "Computador:", "Ordinateur :", "Computer:", "Computer:", "Komputer:", "Компьютер:"]
  Play again?: [¿Quieres jugar otra vez?, Jogar novamente?, Voulez-vous rejouer ?, Nochmal spielen?, Vuoi giocare ancora?,
    Main lagi?, Сыграем снова?]
  "Move file:": ["Archivo de movimientos:", "Arquivo de movimentos:", "Fichier des déplacements :", "Datei mit den Zügen:",
    "File delle mosse:", "Berkas langkah:", "Файл с ходами:"]
  "    fizzbuzz()": ['    print("Los números del 1 al 100:"); fizzbuzz()', '    print("Os números de 1 até 100:"); fizzbuzz()',
    '    print("Les nombres de 1 à 100 :"); fizzbuzz()', '    print("Die Zahlen von 1 bis 100:"); fizzbuzz()',
    '    print("Ecco i numeri da 1 a 100:"); fizzbuzz()', '    print("Inilah angka dari 1 sampai 100:"); fizzbuzz()',
    '    print("Вот все числа от 1 до 100:"); fizzbuzz()']
  Enter a number, or: ["Ingresa un número, o", Digite um número ou, "Entrez un nombre, ou", Gib eine Zahl ein oder,
    "Inserisci un numero, oppure", "Masukkan angka, atau", Введите число или]
  done to: [listo to, sair to, fini to, fertig to, fine to, selesai to, стоп to]
  '"done"': ['"listo"', '"sair"', '"fini"', '"fertig"', '"fine"', '"selesai"', '"стоп"']
  "to finish:": ["para terminar:", "para encerrar:", "pour terminer :", "zum Beenden:", "per uscire:", "untuk berhenti:",
    "для выхода:"]
  "Average:": ["El promedio es", "A média é", "La moyenne est de", "Der Durchschnitt beträgt", "La media è", "Rata-rata:",
    "Среднее:"]
  "your guess:": ["adivina el número:", "qual é o seu palpite?", "votre proposition :", "dein Tipp:", "il tuo tentativo:",
    "tebakan kamu:", "ваша догадка:"]
  The target was: [El objetivo era, O alvo era, La cible était, Die Zielzahl war, Il bersaglio era, Sasarannya adalah,
    Было загадано]
  "A tie: no points.": ["Empate: nadie suma puntos.", "Empate: sem pontos.", "Égalité : aucun point.",
    "Unentschieden: keine Punkte.", "Pareggio: nessun punto.", "Seri: tidak ada poin.", "Ничья: без очков."]
  "} gains": ["} gana", "} ganhou", "} marque", "} bekommt", "} guadagna", "} mendapat", "} получает"]
  "} points.": ["} puntos.", "} pontos.", "} points.", "} Punkte.", "} punti.", "} poin.", "} очков."]
  Name of player: [Nombre del jugador, Nome do jogador, Nom du joueur, Name von Spieler, Nome del giocatore, Nama pemain,
    Имя игрока]
  "Round {": ["Ronda {", "Rodada {", "Manche {", "Runde {", "Turno {", "Babak {", "Раунд {"]
  another set?: [¿otro set?, quer jogar outro set?, encore un set ?, noch ein Satz?, un altro set?, satu set lagi?,
    ещё один сет?]
  "Final score:": ["Puntuación final:", "Placar final:", "Score final :", "Endstand:", "Punteggio finale:", "Skor akhir:",
    "Итоговый счёт:"]
  The game is a tie.: [El juego termina en empate., O jogo terminou empatado., La partie se termine par une égalité.,
    Das Spiel endet unentschieden., La partita finisce in parità., Permainan berakhir seri., Игра закончилась вничью.]
  "} wins!": ["} es el ganador.", "} venceu!", "} remporte la partie !", "} hat gewonnen!", "} ha vinto!", "} menang!",
    "} побеждает!"]
  Dealer shows: [El crupier muestra, A banca mostra, Le croupier montre, Der Geber zeigt, Il banco mostra,
    Bandar menunjukkan, Дилер показывает]
  "Your hand:": ["Tu mano:", "Sua mão:", "Votre main :", "Deine Karten:", "La tua mano:", "Kartu kamu:", "Ваши карты:"]
  "Dealer's hand:": ["Mano del crupier:", "Mão da banca:", "Main du croupier :", "Karten des Gebers:", "Mano del banco:",
    "Kartu bandar:", "Карты дилера:"]
  "(total {": ["(suma {", "(soma {", "(total {", "(Summe {", "(totale {", "(jumlah {", "(сумма {"]
  How many chips will you wager?: [¿Cuántas fichas quieres apostar?, Quantas fichas você quer apostar?,
    Combien de jetons voulez-vous miser ?, Wie viele Chips möchtest du setzen?, Quanti gettoni vuoi puntare?,
    Berapa keping taruhan kamu?, Сколько фишек ставите?]
  Wager from 1 to: [Apuesta entre 1 y, Aposte de 1 a, Misez entre 1 et, Einsatz von 1 bis, Punta da 1 a,
    Taruhan dari 1 sampai, Ставка от 1 до]
  You have {chips} chips.: ["Tienes {chips} fichas.", "Você tem {chips} fichas.", "Tu as {chips} jetons.",
    "Du hast {chips} Chips.", "Hai {chips} gettoni.", "Kamu punya {chips} keping.", "У вас {chips} фишек."]
  The dealer wins.: [Gana el crupier., A banca venceu., Le croupier gagne., Der Geber gewinnt., Vince il banco.,
    Bandar menang., Дилер выиграл.]
  You are out of chips.: [Te quedaste sin fichas., Suas fichas acabaram., Vous n'avez plus de jetons.,
    Du hast keine Chips mehr., Hai finito i gettoni., Keping kamu habis., Фишки закончились.]
  '"player"': ['"jugador"', '"jogador"', '"joueur"', '"spieler"', '"giocatore"', '"pemain"', '"игрок"']
  '"dealer"': ['"crupier"', '"banca"', '"croupier"', '"geber"', '"banco"', '"bandar"', '"дилер"']
  '"nobody"': ['"nadie"', '"ninguém"', '"personne"', '"niemand"', '"nessuno"', '"seri"', '"никто"']
