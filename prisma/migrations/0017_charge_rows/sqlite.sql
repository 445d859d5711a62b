-- CreateIndex
CREATE INDEX "Charge_rowId_billId_idx" ON "Charge"("rowId", "billId");
